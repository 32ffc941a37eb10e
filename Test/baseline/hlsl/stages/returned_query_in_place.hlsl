// ARGS: -spirv -T ps_6_5 -fspv-target-env=vulkan1.2
RaytracingAccelerationStructure scene;

RayQuery<RAY_FLAG_FORCE_OPAQUE> trace(float3 direction) {
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    RayDesc ray = {float3(0, 0, 0), 0, direction, 100};
    query.TraceRayInline(scene, 0, 0xFF, ray);
    query.Proceed();
    return query;
}
bool hits(RayQuery<RAY_FLAG_FORCE_OPAQUE> query) { return query.CommittedStatus() != COMMITTED_NOTHING; }

float4 main(float3 direction : D) : SV_Target {
    return hits(trace(-direction)) ? trace(direction).CommittedRayT() : 0;
}
// CHECK: OpRayQueryGetIntersectionTypeKHR
// CHECK: OpRayQueryGetIntersectionTKHR
