// ARGS: -V -C --amb --target-env vulkan1.2
struct Record { float value; };
[[vk::push_constant]] Record several[2]; // EXPECT: error: must be structs
Texture3D volume;
SamplerComparisonState comparing;
[numthreads(1, 1, 1)] void main() {
    volume.SampleCmpLevelZero(comparing, float3(0, 0, 0), 0); // EXPECT: error: comparing the texels of a 3D texture
    vk::ReadClock(vk::WorkgroupScope);                        // EXPECT: error: a clock of another scope
}
