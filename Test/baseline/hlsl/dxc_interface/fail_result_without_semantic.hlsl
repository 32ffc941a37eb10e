// ARGS: -spirv -T ps_6_0
float4 main() { return 1; }
// EXPECT: error: the result needs a semantic
