// ARGS: -spirv -T cs_6_0
struct Values { float scale; };
[[vk::push_constant, vk::binding(1)]] Values pushed; // EXPECT: error: the attribute 'binding' does not apply
[[vk::binding(2)]] float loose; // EXPECT: error: the attribute 'binding' does not apply
[[vk::image_format("r32f")]] RWTexture2D<uint> counts; // EXPECT: error: another kind of number
[numthreads(1, 1, 1)] void main() {}
