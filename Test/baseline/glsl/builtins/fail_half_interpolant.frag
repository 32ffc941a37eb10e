#version 450
// ARGS: -V
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) in f16vec2 uv;
void main() { interpolateAtCentroid(uv); } // EXPECT: error: requires extension GL_AMD_gpu_shader_half_float
