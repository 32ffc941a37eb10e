#version 450
// ARGS: -C
void main() {
    1q;
    // EXPECT: error: 'q' is not a suffix of an integer literal
    1.0u;
    // EXPECT: error: 'u' is not a suffix of a floating-point literal
    0x100000000;
    // EXPECT: error: '0x100000000' does not fit in 32 bits
    0b11;
    // EXPECT: error: '0b11' : GLSL has no binary literals
    1ul;
    // EXPECT: error: the suffix 'ul' requires extension GL_EXT_shader_explicit_arithmetic_types or extension GL_EXT_shader_explicit_arithmetic_types_int64 or extension GL_ARB_gpu_shader_int64 or extension GL_NV_gpu_shader5
    "text";
    // EXPECT: error: a string requires extension GL_EXT_debug_printf or extension GL_EXT_abort or extension GL_EXT_spirv_intrinsics
}
