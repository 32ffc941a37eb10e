// ARGS: -spirv -T ps_6_0 -fvk-t-shift 100 all -fvk-s-shift 200 3 -fvk-auto-shift-bindings -auto-binding-space 3
Texture2D numbered : register(t5, space1);
Texture2D unnumbered;
[[vk::binding(7, 0)]] Texture2D fixed : register(t0);
SamplerState filter;
float4 main(float2 uv : UV) : SV_Target {
    return numbered.Sample(filter, uv) + unnumbered.Sample(filter, uv) + fixed.Sample(filter, uv);
}
// CHECK: OpDecorate %numbered Binding 105
// CHECK: OpDecorate %unnumbered DescriptorSet 3
// CHECK: OpDecorate %unnumbered Binding 100
// CHECK: OpDecorate %fixed Binding 7
// CHECK: OpDecorate %filter Binding 200
