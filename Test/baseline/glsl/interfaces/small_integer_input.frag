#version 450
// ARGS: -V -Wpedantic
#extension GL_EXT_shader_16bit_storage : require
layout(location = 0) in uint16_t id;
// EXPECT: warning: 'id' is taken as 'flat'
// CHECK: OpDecorate %id Flat
void main() {}
