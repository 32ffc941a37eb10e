// ARGS: -spirv -T lib_6_6 -fspv-target-env=vulkan1.2
// What a stage lacks does no harm in code that only another stage runs.
groupshared float common;
RWStructuredBuffer<float> results;
float fetch(bool isPixel, float x) {
    if (isPixel) {
        clip(x);
        return ddx(x);
    }
    common = x;
    GroupMemoryBarrierWithGroupSync();
    return common;
}
[shader("pixel")] float4 shade(float x : X) : SV_Target { return fetch(true, x); }
[shader("compute")] [numthreads(3, 1, 1)] void sum(uint i : SV_GroupIndex) { results[i] = fetch(false, i); }
// CHECK-COUNT-1: OpVariable %_ptr_Workgroup_float Workgroup
// CHECK-COUNT-1: OpDPdx
// CHECK-COUNT-1: OpControlBarrier
