// ARGS: -spirv -T cs_6_0 -fspv-use-unknown-image-format
[[vk::image_format("r32ui")]] RWTexture2D<uint> named;
RWTexture2D<uint> unnamed;
[numthreads(1, 1, 1)] void main(uint2 at : SV_DispatchThreadID) {
    InterlockedAdd(named[at], 1);
    InterlockedAdd(unnamed[at], 1);
    // EXPECT: error: an atomic operation needs an image whose format
}
