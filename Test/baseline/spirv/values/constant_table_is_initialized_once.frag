#version 450
// ARGS: -V --target-env vulkan1.2
const float weights[3] = float[](0.25, 0.5, 0.125);
layout(location = 0) flat in int index;
layout(location = 0) out float result;
void main() { result = weights[index] + weights[index + 1]; }
// CHECK-COUNT-1: OpVariable %_ptr_Private
// CHECK-COUNT-1: OpStore
