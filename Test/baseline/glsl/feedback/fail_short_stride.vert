#version 450
// ARGS: -l
layout(xfb_offset = 8, xfb_stride = 16) out vec4 a;
void main() {}
// EXPECT-ANYWHERE: error: the stride of buffer 0, 16, is less than the 24 bytes that are captured
