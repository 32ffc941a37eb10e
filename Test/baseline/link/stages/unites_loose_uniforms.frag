#version 450
// ARGS: -V -R --amb loose.vert
uniform vec2 tint;
uniform float both;
layout(location = 0) out vec2 colour;
void main() { colour = tint * both; }
// CHECK-COUNT-2: OpMemberName %gl_DefaultUniformBlock 1 "both"
// CHECK-COUNT-2: OpMemberDecorate %gl_DefaultUniformBlock 2 Offset 24
// CHECK: OpAccessChain %_ptr_Uniform_v2float {{%\w+ %u?int_2}}
