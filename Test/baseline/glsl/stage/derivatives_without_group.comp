#version 450
// ARGS: -V
// They are zero then. A SPIRV-Tools that does not know so must not have the module refused.
#extension GL_NV_compute_shader_derivatives : require
layout(binding = 0) buffer Data { float x; };
void main() {
    x = dFdx(x);
    // CHECK: OpDPdx
    // CHECK-NOT: DerivativeGroup
}
