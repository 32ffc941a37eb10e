// ARGS: -spirv -T ps_6_0 -pack-optimized
float4 main(float a : A, float4 b : B, float2 c : C, float2 d : D) : SV_Target { return a + b + c.x + d.y; }
// CHECK: OpDecorate %in_var_B Location 1
// CHECK: OpDecorate %in_var_C Location 0
// CHECK: OpDecorate %in_var_C Component 1
// CHECK: OpDecorate %in_var_D Location 2
