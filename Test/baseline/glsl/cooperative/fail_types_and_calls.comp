#version 460
// ARGS: -V -C --target-env vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_EXT_bfloat16 : require
coopmat<float, 3, 8> tooFew;
// EXPECT: error: 'coopmat' takes 5 type arguments
coopmat<bool, 3, 8, 8, 0> notNumeric;
// EXPECT: error: type argument 1 of 'coopmat' must be a numeric scalar type
shared coopmat<float, 3, 8, 8, 0> visible;
// EXPECT: error: 'coopmat<float, 3, 8, 8, 0>' cannot be kept in memory that other invocations or the application can see
void main() {
    coopmat<float, 3, 8, 4, gl_MatrixUseA> a;
    coopmat<float, 3, 8, 8, gl_MatrixUseB> b;
    coopmat<float, 3, 8, 8, gl_MatrixUseAccumulator> c;
    coopMatMulAdd(a, b, c);
    // EXPECT: error: argument 2 of 'coopMatMulAdd' must be a matrix with as many rows as the first has columns
    float own[64];
    coopMatLoad(a, own, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    // EXPECT: error: argument 2 of 'coopMatLoad' must be an array in a buffer or in shared memory
    setTensorLayoutStrideNV(createTensorLayoutNV(2), 1);
    // EXPECT: error: this call of 'setTensorLayoutStrideNV' has too few arguments
    c + 1.0;
    // EXPECT: error: '+' does not apply to 'coopmat<float, 3, 8, 8, 2>' and 'float'
    bfloat16_t(1) + bfloat16_t(1);
    // EXPECT: error: '+' does not apply to 'bfloat16_t' and 'bfloat16_t'
}
