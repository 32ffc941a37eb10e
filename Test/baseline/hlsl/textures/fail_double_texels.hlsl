// ARGS: -spirv -T ps_6_0
Buffer<double> wide;
float4 main() : SV_Target { return (float)wide[0]; }
// EXPECT: error: a texel of doubles is not supported
