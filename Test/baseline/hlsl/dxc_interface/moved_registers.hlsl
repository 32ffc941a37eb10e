// ARGS: -spirv -T ps_6_6 -fvk-bind-register t1 2 30 4 -fvk-bind-globals 8 5 -fvk-bind-resource-heap 9 6 -fvk-bind-sampler-heap 10 7 -fvk-bind-counter-heap 11 8
[[vk::binding(0)]] Texture2D moved : register(t1, space2);
float2 uv;
float4 main() : SV_Target {
    SamplerState filter = SamplerDescriptorHeap[0];
    RWStructuredBuffer<float> list = ResourceDescriptorHeap[0];
    return moved.Sample(filter, uv) + list[list.IncrementCounter()];
}
// CHECK: OpDecorate %moved DescriptorSet 4
// CHECK: OpDecorate %moved Binding 30
// CHECK: OpDecorate %_Globals DescriptorSet 5
// CHECK: OpDecorate %_Globals Binding 8
// CHECK: OpDecorate %ResourceDescriptorHeap Binding 9
// CHECK: OpDecorate %SamplerDescriptorHeap DescriptorSet 7
// CHECK: OpDecorate %counter_var_ResourceDescriptorHeap Binding 11
