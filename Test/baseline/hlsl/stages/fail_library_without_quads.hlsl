// ARGS: -spirv -T lib_6_6 -fspv-target-env=vulkan1.2
RWStructuredBuffer<float> results;
float slope(float x) {
    return ddx(x);
    // EXPECT: error: size is a multiple of 4
}
[shader("compute")] [numthreads(2, 2, 1)] void quads(uint i : SV_GroupIndex) { results[0] = slope(i); }
[shader("compute")] [numthreads(3, 1, 1)] void odd(uint i : SV_GroupIndex) { results[1] = slope(i); }
