// ARGS: -V --amb --target-env vulkan1.2
RaytracingAccelerationStructure scene;
RWBuffer<float> distances;
void finish(RayQuery<RAY_FLAG_CULL_OPAQUE> query) {
    while (query.Proceed())
        query.CommitNonOpaqueTriangleHit();
}
[numthreads(1, 1, 1)] void main() {
    RayQuery<RAY_FLAG_CULL_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_SKIP_CLOSEST_HIT_SHADER, 0xFF, (RayDesc)1);
    finish(query);
    if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT)
        distances[0] = query.CommittedRayT() * query.CommittedObjectToWorld3x4()[2].w;
}
// CHECK: {{OpRayQueryInitializeKHR \S+ \S+ %uint_72 %uint_255}}
// CHECK: OpRayQueryConfirmIntersectionKHR
