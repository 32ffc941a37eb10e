// ARGS: -spirv -T cs_6_6 -fspv-target-env=vulkan1.2 -fcgl
// VALIDATE-FROM: 2025
Texture2D picture;
SamplerState smooth;
RWStructuredBuffer<float4> result;
groupshared uint total;
[numthreads(8, 1, 1)] void main(uint index : SV_GroupIndex) {
    InterlockedAdd(total, 1);
    result[index] = picture.Sample(smooth, index);
}
// CHECK: DerivativeGroupLinear
// CHECK: OpAtomicIAdd %uint %total %uint_2
// CHECK: OpImageSampleImplicitLod
