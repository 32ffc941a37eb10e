#version 450
// ARGS: -V --target-env vulkan1.3
// VALIDATE-FROM: 2026
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_long_vector : require
layout(binding = 0) buffer B { vector<float, 6> stored; float weights[]; };
void main() {
    coopvecNV<float, 6> v = coopvecNV<float, 6>(max(stored, 0.0));
    coopVecMatMulNV(v, tanh(v), gl_ComponentTypeFloat16NV, weights, 0, gl_ComponentTypeFloat16NV, 6, 6,
                    gl_CooperativeVectorMatrixLayoutRowMajorNV, false, 16);
    coopVecReduceSumAccumulateNV(v, weights, 0);
    stored = vector<float, 6>(v) + vector<float, 6>(vec4(1), vec2(2));
}
// CHECK: OpCapability LongVectorEXT
// CHECK: OpCapability CooperativeVectorTrainingNV
// CHECK: OpCooperativeVectorMatrixMulNV
