#version 460
// ARGS: -V --target-env vulkan1.1
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_flags_primitive_culling : require
layout(primitive_culling);
void main() { rayQueryEXT query; }
// CHECK: OpCapability RayTraversalPrimitiveCullingKHR
// CHECK: SPV_KHR_ray_query
// CHECK-NOT: SPV_KHR_ray_tracing
