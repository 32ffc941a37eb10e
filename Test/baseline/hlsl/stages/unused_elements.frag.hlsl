// ARGS: -V -C --amb
// An element of an input array that nothing reads is left out, and the others keep their locations.
struct In { float2 uv[3] : TEXCOORD; float weights[2] : W; };
float2 main(In given, int i : I) : SV_Target { return given.uv[2] * given.weights[i]; }
// CHECK: OpDecorate %given_uv_2_ Location 2
// CHECK: OpDecorate %given_weights_1_ Location 4
// CHECK-NOT: %given_uv_0_
