// ARGS: -spirv -T cs_6_5 -fspv-target-env=vulkan1.2 -fcgl
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> result;
RayQuery<RAY_FLAG_FORCE_OPAQUE> start(RayDesc ray) {
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, 0, 0xFF, ray);
    return query;
}
[numthreads(1, 1, 1)] void main() {
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query = start((RayDesc)1);
    result[0] = query.Proceed();
}
// CHECK-COUNT-1: OpVariable %_ptr_{{\w+}}_{{\w*[Rr]ay\w*}}
