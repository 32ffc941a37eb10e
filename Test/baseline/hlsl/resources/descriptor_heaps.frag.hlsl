// ARGS: -V -T ps_6_6 --target-env vulkan1.2
struct Tint { float4 colour; };
Texture2D bound : register(t0);
float4 main(float2 uv : UV, uint i : I) : SV_Target {
    Texture2D picture = ResourceDescriptorHeap[NonUniformResourceIndex(i)];
    ConstantBuffer<Tint> tint = ResourceDescriptorHeap[1];
    SamplerState smooth = SamplerDescriptorHeap[0];
    return picture.Sample(smooth, uv) * bound.Sample(smooth, uv) * tint.colour;
}
// CHECK-COUNT-2: Binding 1
// CHECK: OpDecorate %SamplerDescriptorHeap Binding 2
// CHECK: OpCapability SampledImageArrayNonUniformIndexing
