// ARGS: -spirv -T cs_6_0
void main() {} // EXPECT: error: numthreads
