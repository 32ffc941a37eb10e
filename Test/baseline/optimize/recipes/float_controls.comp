#version 450
// ARGS: -V --target-env vulkan1.2 -O
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(capabilities = [4466], 4461, 32);
layout(binding = 0) buffer Data { float value; };
float number(float n) { return n; }
void main() { value = value * number(0) + number(0); }
// CHECK: SignedZeroInfNanPreserve
// CHECK: OpFMul
// CHECK: OpFAdd
