#version 450
// ARGS: -V
#extension GL_EXT_shader_64bit_indexing : require
#pragma promote_uint32_indices
layout(binding = 0) buffer B { uint at; float values[]; };
void main() { values[at] = values[4000000000u]; }
// CHECK: OpUConvert %ulong
// CHECK: %ulong_4000000000
