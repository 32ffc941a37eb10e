#version 450
// ARGS: -V --target-env vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer B { mat4 matrices[]; };
void main() {
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> m;
    coopMatLoad(m, matrices, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    // EXPECT: error: argument 2 of 'coopMatLoad' must be an array of numbers or of vectors of them
}
