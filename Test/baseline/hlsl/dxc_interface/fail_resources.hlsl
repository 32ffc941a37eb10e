// ARGS: -spirv -T cs_6_0
struct Values { float scale; };
[[vk::push_constant, vk::binding(1)]] Values pushed; // EXPECT: error: the attribute 'binding' does not apply
[[vk::binding(2)]] float loose; // EXPECT: error: the attribute 'binding' does not apply
[[vk::image_format("r32f")]] RWTexture2D<uint> counts; // EXPECT: error: another kind of number
[[vk::push_constant]] Values again; // EXPECT: error: does not apply to a second variable
[[vk::constant_id(0)]] static const int fixed = 1; // EXPECT: error: does not apply to a 'static' variable
[[vk::input_attachment_index(0)]] static SubpassInput last; // EXPECT: error: does not apply to a 'static' variable
void fill(in indices uint3 triangles[1]) {} // EXPECT: error: are 'out' parameters
[[vk::ext_builtin_input(24)]] static const uint3 groups;
[[vk::ext_builtin_output(24)]] static uint3 written; // EXPECT: error: a built-in that is an input
SubpassInput before;
[numthreads(1, 1, 1)] void main() { before.SubpassLoad(); } // EXPECT: error: outside a pixel shader
