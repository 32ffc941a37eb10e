#version 450
// ARGS: -V --hlsl-offsets --target-env vulkan1.1
layout(binding = 0) buffer Data { float first; layout(offset = 20) vec3 second; };
void main() { second = vec3(first); }
// CHECK: 1 Offset 20
