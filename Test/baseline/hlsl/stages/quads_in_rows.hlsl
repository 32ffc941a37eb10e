// ARGS: -spirv -T cs_6_6 -fspv-target-env=vulkan1.2
// VALIDATE-FROM: 2025
RWStructuredBuffer<float> slopes : register(u0, space2147420894);
// CHECK: DescriptorSet 2147420894
[numthreads(4, 3, 1)] void main(uint lane : SV_GroupIndex) { slopes[-1] = ddx(slopes[lane]); }
// CHECK: DerivativeGroupLinear
// CHECK: %uint_4294967295
