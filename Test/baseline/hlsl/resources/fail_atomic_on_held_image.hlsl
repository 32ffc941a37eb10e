// ARGS: -spirv -T cs_6_0
[[vk::image_format("rgba8ui")]] RWTexture2D<uint> bytes;
struct Targets { RWTexture2D<uint> counts; };
[numthreads(1, 1, 1)] void main(uint2 at : SV_DispatchThreadID) {
    Targets targets = {bytes};
    InterlockedAdd(targets.counts[at], 1);
    // EXPECT: error: an atomic operation needs an image whose format
}
