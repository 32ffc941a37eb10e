// ARGS: -spirv -T as_6_6 -fspv-target-env=vulkan1.2
// Each thread copies the whole payload, so it must first see the other threads' parts.
struct Work { uint meshlets[4]; };
groupshared Work work;
void launch(inout Work payload) { DispatchMesh(4, 1, 1, payload); }
[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
    work.meshlets[i] = i;
    launch(work);
}
// CHECK: OpControlBarrier
// CHECK-THEN: OpLoad %Work %work
// CHECK-THEN: OpEmitMeshTasksEXT
