// ARGS: -V -C --amb
static int variable;
[[vk::binding]] RWBuffer<float> none;
// EXPECT: error: wrong number of arguments for the attribute 'binding'
[[vk::binding("zero")]] RWBuffer<float> text;
// EXPECT: error: this argument of 'binding' must be an integer constant
[[vk::binding(-1)]] RWBuffer<float> negative;
// EXPECT: error: this attribute's argument must be from 0 to 1073741823
[[vk::image_format("rgb9")]] RWBuffer<float> format;
// EXPECT: error: 'image_format' does not take "rgb9"
[[vk::ext_type_def(1, 2)]] void legacy(int operand);
// EXPECT: error: vk::ext_type_def is supported only without operands
[[vk::ext_sparkle(1)]] void unheard_of();
// EXPECT: error: the attribute 'ext_sparkle' is not supported
[numthreads(variable, 1, 1)] [sparkle] void main() {
// EXPECT: error: this argument of 'numthreads' must be an integer constant
// EXPECT: warning: unknown attribute 'sparkle' is ignored
    [unroll] if (variable) {}
    // EXPECT: warning: the attribute 'unroll' has no meaning here
}
