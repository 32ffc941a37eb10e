#version 450
// ARGS: -V
#extension GL_EXT_spirv_intrinsics : require
spirv_storage_class(1) vec4 x;
void main(){ x = vec4(1); }
// EXPECT: error: an input, a uniform, a resource or a computed value cannot be assigned
