#version 450
// ARGS: -V --target-env vulkan1.3
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_matrix_decode_vector : require
#extension GL_QCOM_cooperative_matrix_conversion : require
#extension GL_EXT_buffer_reference : require
layout(constant_id = 0) const int N = 16;
layout(binding = 0) buffer B { float data[]; };
layout(buffer_reference) buffer Block { vec2 pair; };
float sum(const float a, const float b) { return a + b; }
float scaled(const uint row, const uint column, const float x, const float by) { return x * by; }
float one(const Block b, const uint at[2], const uint inside[2]) { return b.pair.x; }
vec2 two(const Block b, const uint at[2], const uint inside[2]) { return b.pair; }
void main() {
    coopmat<float, gl_ScopeSubgroup, N, N, gl_MatrixUseA> a;
    coopmat<float, gl_ScopeSubgroup, N, N, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, N, N, gl_MatrixUseAccumulator> c = coopmat<float, gl_ScopeSubgroup, N, N, gl_MatrixUseAccumulator>(1);
    coopMatLoad(a, data, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    coopMatTransposeNV(b, c);
    c = coopMatMulAdd(a, b, c) * 2.0;
    c[c.length() - 1] = 0.0;
    coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, sum);
    coopMatPerElementNV(c, c, scaled, 3.0);
    tensorLayoutNV<2> tiles = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 64, 64);
    coopMatLoadTensorNV(a, data, 0, tiles, createTensorViewNV(2, false, 1, 0), one, two);
    float row[16];
    coopmatToVectorQCOM(c, row);
    coopMatStore(c, data, 0, uint(row[0]), gl_CooperativeMatrixLayoutColumnMajor);
}
// CHECK: OpCapability CooperativeMatrixKHR
// CHECK: OpCapability CooperativeMatrixDecodeVectorNV
// CHECK: OpCapability VulkanMemoryModel
// CHECK: OpCooperativeMatrixMulAddKHR
// CHECK: OpCooperativeMatrixLoadTensorNV
// CHECK: OpCompositeExtractCoopMatQCOM
