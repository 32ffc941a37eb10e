// ARGS: -V --amb -T lib_6_3 --target-env vulkan1.2
RaytracingAccelerationStructure scene;
RWTexture2D<float4> image;
struct [raypayload] Payload { float4 colour : read(caller) : write(closesthit, miss); };
struct Sphere { float radius; };
[shader("raygeneration")] void generate() {
    RayDesc ray = {0, 0, 0, 0.01, 0, 0, 1, 100};
    Payload payload;
    TraceRay(scene, RAY_FLAG_FORCE_OPAQUE, 0xFF, 0, 1, 0, ray, payload);
    CallShader(0, payload);
    image[DispatchRaysIndex().xy] = payload.colour;
}
[shader("intersection")] void intersect() {
    Sphere sphere = {ObjectRayOrigin().x};
    ReportHit(RayTCurrent(), 0, sphere);
}
[shader("anyhit")] void filter(inout Payload payload, Sphere sphere) {
    payload.colour = 0;
    if (sphere.radius > 1)
        IgnoreHit();
    AcceptHitAndEndSearch();
}
[shader("closesthit")] void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.colour.xyz = mul(ObjectToWorld3x4(), hit.barycentrics.xyxy) * InstanceID();
}
[shader("miss")] void sky(inout Payload payload) { payload.colour.xyz = WorldRayDirection(); }
[shader("callable")] void brighten(inout Payload payload) { payload.colour *= 2; }
// CHECK-COUNT-6: OpEntryPoint
// CHECK: OpTraceRayKHR
// CHECK: OpExecuteCallableKHR
// CHECK: OpReportIntersection
// CHECK: OpIgnoreIntersectionKHR
// CHECK: OpTerminateRayKHR
