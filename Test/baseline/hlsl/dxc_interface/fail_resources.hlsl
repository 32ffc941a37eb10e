// ARGS: -spirv -T cs_6_0
struct Values { float scale; };
[[vk::push_constant, vk::binding(1)]] Values pushed; // EXPECT: error: the attribute 'binding' does not apply
[[vk::binding(2)]] float loose; // EXPECT: error: the attribute 'binding' does not apply
[[vk::image_format("r32f")]] RWTexture2D<uint> counts; // EXPECT: error: another kind of number
[[vk::push_constant]] Values again; // EXPECT: error: does not apply to a second variable
[[vk::constant_id(0)]] static const int fixed = 1; // EXPECT: error: does not apply to a 'static' variable
[[vk::input_attachment_index(0)]] static SubpassInput last; // EXPECT: error: does not apply to a 'static' variable
void fill(in indices uint3 triangles[1]) {} // EXPECT: error: are 'out' parameters
[numthreads(1, 1, 1)] void main() {}
