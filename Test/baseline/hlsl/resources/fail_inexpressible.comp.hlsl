// ARGS: -V --amb
[[vk::image_format("rgba8ui")]] RWTexture2D<uint> narrow;
[[vk::image_format("r32f")]] RWTexture2D<int> mismatched;
[numthreads(1, 1, 1)] void main() {
    InterlockedAdd(narrow[int2(0, 0)], 1);
    // EXPECT: error: an atomic operation needs an image whose format is one 32-bit or 64-bit number
    mismatched[int2(0, 0)] = 1;
    // EXPECT: error: the format of this 'RWTexture2D<int>' holds another kind of number than its texel
}
