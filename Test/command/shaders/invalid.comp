#version 450
#extension GL_EXT_spirv_intrinsics : require
// OriginUpperLeft, which only a fragment shader may have.
spirv_execution_mode(7);
void main() {}
