#version 450
// ARGS: -V
#extension GL_AMD_gpu_shader_half_float : require
layout(location = 0) in float x;
layout(location = 0) out float result;
void main() { result = float(dFdx(float16_t(x))); }
// CHECK: OpDPdx %float
