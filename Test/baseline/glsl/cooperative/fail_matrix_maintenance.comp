#version 450
// ARGS: -V -C --target-env vulkan1.3
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#define Matrix(rows, columns, Use) coopmat<float, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##Use>
float sum(const float a, const float b) { return a + b; }
void main() {
    Matrix(16, 8, Accumulator) tall;
    Matrix(8, 16, Accumulator) wide;
    Matrix(16, 8, A) left;
    coopMatReduceEXT(wide, tall, gl_CooperativeMatrixReduceRowEXT, sum);    // EXPECT: error: as many rows
    coopMatReduceEXT(wide, tall, gl_CooperativeMatrixReduceColumnEXT, sum); // EXPECT: error: as many columns
    coopMatReduceEXT(tall, tall, gl_CooperativeMatrixReduce2x2EXT, sum);    // EXPECT: error: half the rows
    coopMatReduceEXT(tall, tall, 5, sum);                                   // EXPECT: error: constants
    coopMatTransposeEXT(wide, tall);                                        // EXPECT: error: gl_MatrixUseA or
    coopMatTransposeEXT(left, tall);                                        // EXPECT: error: exchanged
    coopMatGetCoordinateEXT(vec4(0), 0);                                    // EXPECT: error: a 'coopmat'
    Matrix(16, 8, B)(left);                                                 // EXPECT: error: construct
    coopMatTransposeNV(left, wide);                                         // EXPECT: error: GL_NV_cooperative_matrix2
}
