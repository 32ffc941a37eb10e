// ARGS: -V -C --amb
cbuffer Frame : register(b2, space1) { float4 tint; }
tbuffer Bones : register(t7) { float4 bone; }
Texture2D layers[2][3] : register(t3);
SamplerState smooth : register(ps_5_0, s1[4]);
struct Material { Texture2D albedo; float gloss; };
Material material;
Texture2D unused : register(t9);
float4 main(float2 uv : UV, int i : I) : SV_Target {
    float4 dead = unused.Sample(smooth, uv);
    return tint * bone * layers[1][i].Sample(smooth, uv) * material.albedo.Sample(smooth, uv) * material.gloss;
}
// CHECK: OpName %material_albedo "material.albedo"
// CHECK: 0 "material.gloss"
// CHECK: DescriptorSet 1
// CHECK: Binding 7
// CHECK: OpDecorate %smooth Binding 5
// CHECK: {{OpTypeArray %\S+ %uint_6}}
// CHECK-NOT: unused
