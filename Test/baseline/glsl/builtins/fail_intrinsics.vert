#version 450
// ARGS: -C -V
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(set = "GLSL.std.450") float unnumbered(float x);
// EXPECT: error: this SPIR-V qualifier needs 'id = number' here
spirv_instruction(id = 81) float extract(vec2 v, spirv_literal int i);
spirv_decorate("text") float decorated;
// EXPECT: error: this SPIR-V qualifier needs the number of a SPIR-V enumerant here
void main() { extract(vec2(0), gl_VertexIndex); }
// EXPECT: error: argument 2 is 'spirv_literal' and must be a constant expression
