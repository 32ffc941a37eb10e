#version 450
// ARGS: -V -C --target-env vulkan1.3
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_long_vector : require
layout(binding = 0) writeonly buffer Data { float total; bfloat16_t term; };
shared floate2m1_t tiny; // EXPECT: error: cannot be kept in
void main() {
    uint count;
    int64_t wide = count; // EXPECT: error: cannot convert from 'uint' to 'int64_t'
    total += term;
    float copy = total; // EXPECT: error: cannot read 'total'
    floate2m1_t(float(count)); // EXPECT: error: Vulkan converts only constants
    vector<int, 5> five;
    sin(five); // EXPECT: error: no overload of 'sin'
}
