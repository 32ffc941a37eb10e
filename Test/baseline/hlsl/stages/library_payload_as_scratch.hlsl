// ARGS: -spirv -T lib_6_6 -fspv-target-env=vulkan1.2
// Only the amplification shader's variable is a payload.
struct Work { uint first; };
groupshared Work work;
RWStructuredBuffer<uint> results;
[shader("amplification")] [numthreads(1, 1, 1)] void cull() {
    work.first = 1;
    DispatchMesh(1, 1, 1, work);
}
[shader("compute")] [numthreads(2, 1, 1)] void count(uint i : SV_GroupIndex) {
    work.first = i;
    GroupMemoryBarrierWithGroupSync();
    results[i] = work.first;
}
// CHECK-COUNT-1: OpVariable %_ptr_TaskPayloadWorkgroupEXT_Work
// CHECK-COUNT-1: OpVariable %_ptr_Workgroup_Work
