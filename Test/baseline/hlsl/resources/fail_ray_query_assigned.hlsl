// ARGS: -spirv -T cs_6_5 -fspv-target-env=vulkan1.2
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> results;
[numthreads(1, 1, 1)] void main() {
    RayQuery<0> near, far;
    near.TraceRayInline(scene, 0, 1, (RayDesc)0);
    far.TraceRayInline(scene, 0, 2, (RayDesc)0);
    if (results[1])
        far = near;
    // EXPECT: error: Vulkan cannot copy a ray query
    results[0] = far.Proceed();
}
