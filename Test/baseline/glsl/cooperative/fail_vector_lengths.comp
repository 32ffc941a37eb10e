#version 460
// ARGS: -V -C --target-env vulkan1.3
#extension GL_NV_cooperative_vector : require
layout(binding = 0) buffer B { float weights[]; };
void main() {
    coopvecNV<float, 6> v;
    coopVecMatMulNV(v, v, gl_ComponentTypeFloat16NV, weights, 0, gl_ComponentTypeFloat16NV, 5, 6, 0, false, 16);
    // EXPECT: error: argument 7 of 'coopVecMatMulNV' must be the number of components of the result
    coopVecMatMulNV(v, v, gl_ComponentTypeFloat16NV, weights, 0, gl_ComponentTypeFloat16NV, 6, 0, 0, false, 16);
    // EXPECT: error: argument 8 of 'coopVecMatMulNV' must be the number of components of the input
}
