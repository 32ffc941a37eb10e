// ARGS: -V --target-env vulkan1.3
struct Payload { uint ids[4]; };
groupshared Payload payload;
[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
    payload.ids[i] = i;
    DispatchMesh(4, 1, 1, payload);
}
// CHECK: OpEmitMeshTasksEXT %uint_4 %uint_1 %uint_1 %payload
