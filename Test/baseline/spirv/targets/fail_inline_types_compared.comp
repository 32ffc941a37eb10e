#version 450
// ARGS: -V
#extension GL_EXT_spirv_intrinsics : require
struct Raw { spirv_type(id = 21, 32, 0) value; };
layout(binding = 0) buffer Result { bool same; };
void main() { Raw first, second; same = first == second; }
// EXPECT: error: SPIR-V has no instruction for this operation on 'spirv_type'
