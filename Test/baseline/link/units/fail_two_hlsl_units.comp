// ARGS: -V -D fail_two_hlsl_units.comp
[numthreads(1, 1, 1)] void main() {}
// EXPECT-ANYWHERE: error: an HLSL stage must be one source file
