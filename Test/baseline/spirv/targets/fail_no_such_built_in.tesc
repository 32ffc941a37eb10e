#version 320 es
// ARGS: -V
layout(vertices = 3) out;
void main() { gl_BoundingBox[0] = vec4(0); }
// EXPECT: error: SPIR-V has no built-in variable for 'gl_BoundingBox'
