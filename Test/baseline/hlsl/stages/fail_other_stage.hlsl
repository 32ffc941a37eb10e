// ARGS: -spirv -T cs_6_0
[shader("pixel")]
// EXPECT: error: marks the entry point as a fragment shader, but the profile is for a compute shader
[numthreads(1, 1, 1)] void main() {}
