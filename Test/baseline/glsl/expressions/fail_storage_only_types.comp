#version 450
// ARGS: -C -V
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { float16_t h; float f; };
void main() {
    f = float(h);
    h = h + h;
    // EXPECT: error: this use of a 16-bit float requires extension GL_EXT_shader_explicit_arithmetic_types or extension GL_EXT_shader_explicit_arithmetic_types_float16 or extension GL_AMD_gpu_shader_half_float or extension GL_NV_gpu_shader5
    float16_t local;
    // EXPECT: error: this use of a 16-bit float requires extension GL_EXT_shader_explicit_arithmetic_types or extension GL_EXT_shader_explicit_arithmetic_types_float16 or extension GL_AMD_gpu_shader_half_float or extension GL_NV_gpu_shader5
}
