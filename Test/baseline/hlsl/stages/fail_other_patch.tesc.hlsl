// ARGS: -V -C --amb
struct Point { float4 position : P; };
float constants(OutputPatch<float2, 3> points) : SV_InsideTessFactor { return 1; }
// EXPECT: error: 'float2[3]' differs from the patch that the hull shader's entry point has
[outputcontrolpoints(3)] [patchconstantfunc("constants")] Point main() { return (Point)0; }
