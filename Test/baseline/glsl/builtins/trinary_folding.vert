#version 450
// ARGS: -V
#extension GL_AMD_shader_trinary_minmax : require
layout(location = 0) out ivec4 folded;
void main() { folded = ivec4(min3(3, -7, 5), max3(3u, 9u, 5u), mid3(8.0, 2.0, 4.0), mid3(1, 6, 11)); }
// CHECK: OpConstantComposite %v4int %int_n7 %int_9 %int_4 %int_6
