// ARGS: -V -C --amb --target-env vulkan1.2
RaytracingAccelerationStructure world;
[numthreads(1, 1, 1)] void main() {
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(world, RAY_FLAG_CULL_OPAQUE, 255, (RayDesc)1);
    // EXPECT: warning: its flags must have at most one of the four
    query.TraceRayInline(world, RAY_FLAG_SKIP_TRIANGLES | RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES, 255, (RayDesc)1);
    // EXPECT: warning: its flags must not skip both triangles and boxes
    query.TraceRayInline(world, 0x800, 255, (RayDesc)1);
    // EXPECT: error: a set of ray flags must be from 0 to 2047
}
