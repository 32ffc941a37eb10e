// ARGS: -spirv -T cs_6_5 -fspv-target-env=vulkan1.2 -fcgl
// ARGS: -V -T cs_6_5 --target-env vulkan1.2 -e main -Od
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> results;
struct Walk {
    RayQuery<0> query;
    uint steps;
};
[numthreads(1, 1, 1)] void main() {
    Walk walk, saved;
    walk.query.TraceRayInline(scene, 0, 1, (RayDesc)0);
    walk.steps = 1;
    saved = walk;
    // EXPECT: error: Vulkan cannot copy a ray query
    results[0] = saved.query.Proceed();
}
