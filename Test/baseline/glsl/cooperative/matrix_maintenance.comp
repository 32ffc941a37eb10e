#version 450
// ARGS: -V --target-env vulkan1.3
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#define Matrix(T, rows, columns, Use) coopmat<T, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##Use>
float sum(const float a, const float b) { return a + b; }
float scaled(const uint row, const uint column, const float value, const float factor) { return value * factor; }
void main() {
    Matrix(float, 16, 8, Accumulator) whole = Matrix(float, 16, 8, Accumulator)(Matrix(int, 16, 8, B)(1));
    Matrix(float, 8, 4, Accumulator) quarter;
    coopMatReduceEXT(quarter, whole, gl_CooperativeMatrixReduce2x2EXT, sum);
    coopMatPerElementEXT(whole, whole, scaled, float(coopMatGetCoordinateEXT(whole, 1).y));
    Matrix(float, 8, 16, A) turned;
    coopMatTransposeEXT(turned, whole);
    Matrix(uint, 8, 16, B) counts;
    coopMatTransposeEXT(counts, Matrix(int, 16, 8, Accumulator)(whole));
}
// CHECK: OpCapability CooperativeMatrixConversionsEXT
// CHECK: OpCapability CooperativeMatrixGetCoordinateEXT
// CHECK: SPV_EXT_cooperative_matrix_maintenance1
// CHECK-NOT: SPV_NV
// CHECK-COUNT-2: CooperativeMatrixTransposeEXT
// CHECK: OpConvertSToF
// CHECK-THEN: OpCooperativeMatrixReduce
// CHECK-THEN: OpCooperativeMatrixGetCoordinateEXT
// CHECK-THEN: OpCooperativeMatrixPerElementOp
// CHECK-THEN: OpCooperativeMatrixConvertUseEXT
// CHECK-THEN: OpBitcast
// CHECK-THEN: OpCooperativeMatrixConvertUseEXT
