// ARGS: -spirv -T lib_6_6 -fspv-target-env=vulkan1.2
// That another entry point of the library has an intrinsic does not give it to this one.
RWStructuredBuffer<float3> results;
float3 origin() {
    return WorldRayOrigin();
    // EXPECT: error: 'WorldRayOrigin' cannot be used in a ray-generation shader
}
struct Payload { float3 colour; };
[shader("miss")] void sky(inout Payload payload) { payload.colour = origin(); }
[shader("raygeneration")] void launch() { results[0] = origin(); }
