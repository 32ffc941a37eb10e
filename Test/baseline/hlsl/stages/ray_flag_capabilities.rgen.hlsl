// ARGS: -V --amb --target-env vulkan1.2
RaytracingAccelerationStructure world;
struct Found { float distance; };
void main() {
    Found found = {0};
    TraceRay(world, RAY_FLAG_SKIP_TRIANGLES | RAY_FLAG_FORCE_OMM_2_STATE, 255, 0, 0, 0, (RayDesc)1, found);
}
// CHECK: OpCapability RayTracingOpacityMicromap
