#version 460
// ARGS: -V --target-env vulkan1.2
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec3 radiance;
layout(location = 1) rayPayloadInEXT float visibility;
hitAttributeEXT vec2 barycentrics;
hitAttributeEXT vec3 normal;
void main() { visibility = barycentrics.x; }
// CHECK: %visibility = OpVariable %_ptr_IncomingRayPayload
// CHECK-NOT: %radiance
// CHECK-NOT: %normal
