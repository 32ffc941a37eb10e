#version 450
// ARGS: -V
layout(pixel_center_integer) in vec4 gl_FragCoord;
// EXPECT: error: pixel_center_integer
void main() {}
