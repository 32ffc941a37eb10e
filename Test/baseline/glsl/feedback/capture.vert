#version 450
// ARGS: -V
layout(xfb_buffer = 1) out;
layout(location = 0, xfb_offset = 8) out Block { float a; double b; };
layout(location = 2, xfb_buffer = 2, xfb_offset = 0, xfb_stride = 32) out vec3 c;
void main() { a = 1; c = vec3(0); }
// CHECK: OpExecutionMode %main Xfb
// CHECK: OpMemberDecorate %Block 1 Offset 16
// CHECK: XfbStride 24
// CHECK: OpDecorate %c XfbStride 32
