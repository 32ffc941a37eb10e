#version 450
// ARGS: -V --target-env vulkan1.2
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix : require
#extension GL_NV_integer_cooperative_matrix : require
layout(binding = 0) buffer B { uint data[]; };
void main() {
    ucoopmatNV<32, gl_ScopeSubgroup, 8, 8> counts;
    coopMatLoadNV(counts, data, 0, 8, false);
    fcoopmatNV<32, gl_ScopeSubgroup, 8, 8> m = fcoopmatNV<32, gl_ScopeSubgroup, 8, 8>(counts);
    coopMatStoreNV(coopMatMulAddNV(m, m, -m), data, 0, 8, true);
}
// CHECK: OpConvertUToF
// CHECK: OpCooperativeMatrixMulAddNV
