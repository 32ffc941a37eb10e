// ARGS: -spirv -T ps_6_0 -pack-optimized
float4 main(float a : A, float4 b : B, float2 c : C, float2 d : D,  float2x2 f : F) : SV_Target {
    return a + b + c.x + d.y + f[1][1];
}
// CHECK: OpDecorate %in_var_B Location 1
// CHECK: OpDecorate %in_var_C Location 0
// CHECK: OpDecorate %in_var_C Component 1
// CHECK: OpDecorate %in_var_D Location 2
// CHECK: {{OpDecorate %in_var_F\w* Location 4}}
