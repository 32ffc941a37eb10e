// ARGS: -spirv -T lib_6_6 -fspv-target-env=vulkan1.2 -fspv-enable-maximal-reconvergence
RaytracingAccelerationStructure scene;
struct Payload { float3 colour; };
void trace(inout Payload payload) {
    TraceRay(scene, 0, 1, 0, 0, 0, (RayDesc)0, payload);
    // EXPECT: error: this call may move the invocation to another subgroup
}
[shader("miss")] void sky(inout Payload payload) { payload.colour = 1; }
[shader("raygeneration")] void launch() {
    Payload payload = {0, 0, 0};
    trace(payload);
}
