#version 460
// ARGS: -V --target-env vulkan1.1
void main() { gl_Position = vec4(gl_BaseVertex); }
// CHECK: OpCapability DrawParameters
// CHECK-NOT: OpExtension
// CHECK-NOT: OpCapability ClipDistance
