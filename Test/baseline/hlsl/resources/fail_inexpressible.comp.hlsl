// ARGS: -V --amb
struct Constants { int value; };
[[vk::push_constant]] Constants first;
[[vk::push_constant]] Constants second;
[[vk::image_format("rgba8ui")]] RWTexture2D<uint> narrow;
[[vk::image_format("r32f")]] RWTexture2D<int> mismatched;
[numthreads(1, 1, 1)] void main() {
// EXPECT: error: one entry point cannot use two blocks of push constants
    InterlockedAdd(narrow[int2(0, 0)], 1);
    // EXPECT: error: an atomic operation needs an image whose format is one 32-bit or 64-bit number
    mismatched[int2(0, 0)] = first.value + second.value;
    // EXPECT: error: the format of this 'RWTexture2D<int>' holds another kind of number than its texel
}
