// ARGS: -spirv -T lib_6_6 -fspv-target-env=vulkan1.2
// VALIDATE-FROM: 2025
// A helper has derivatives only for the entry point whose threads form quads.
Texture2D colours;
SamplerState filter;
RWStructuredBuffer<float4> results;
float4 look(float2 at) { return colours.Sample(filter, at); }
[shader("compute")] [numthreads(2, 2, 1)] void quads(uint2 at : SV_GroupThreadID) { results[0] = look(at); }
[shader("compute")] [numthreads(3, 1, 1)] void odd(uint2 at : SV_GroupThreadID) { results[1] = look(at); }
// CHECK-COUNT-1: OpImageSampleImplicitLod
// CHECK-COUNT-1: OpImageSampleExplicitLod
