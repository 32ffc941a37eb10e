#version 450
// ARGS: -l strides_other.vert
layout(xfb_buffer = 1, xfb_stride = 32) out;
// EXPECT-ANYWHERE: error: buffer 1 cannot have both the strides
void main() {}
