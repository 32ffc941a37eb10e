// ARGS: -spirv -T ps_6_0
[[vk::combinedImageSampler]] Texture2D albedo : register(t3);
[[vk::combinedImageSampler]] SamplerState albedoFilter : register(s3);
float4 fetch(Texture2D image, SamplerState filter, float2 uv) { return image.Sample(filter, uv); }
SamplerState chosen() { return albedoFilter; }
float4 main(float2 uv : UV) : SV_Target { return fetch(albedo, chosen(), uv) + albedo.Load(0); }
// CHECK-COUNT-1: Binding 3
// CHECK-NOT: OpSampledImage
// CHECK: OpImage %
