// ARGS: -V --amb
struct Constants { int value; };
[[vk::push_constant]] Constants first;
[[vk::push_constant]] Constants second;
[[vk::image_format("rgba8ui")]] RWTexture2D<uint> narrow;
[[vk::image_format("r32f")]] RWTexture2D<int> mismatched;
[numthreads(1, 1, 1)] void main() {          // EXPECT: error: two blocks of push constants
    InterlockedAdd(narrow[int2(0, 0)], 1);   // EXPECT: error: whose format is not one 32-bit or 64-bit number
    mismatched[int2(0, 0)] = first.value + second.value; // EXPECT: error: holds another kind of number
}
