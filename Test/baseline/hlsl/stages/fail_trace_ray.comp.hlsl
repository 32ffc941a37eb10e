// ARGS: -V -C --amb --target-env vulkan1.2
RaytracingAccelerationStructure world;
struct Found { float distance; };
[numthreads(1, 1, 1)] void main() {
    Found found = {0};
    TraceRay(world, 0, 255, 0, 0, 0, (RayDesc)1, found);
    // EXPECT: error: 'TraceRay'
    CallShader(0, found);
    // EXPECT: error: 'CallShader'
}
