#version 450
// ARGS: -V strides_other.vert
layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out vec4 captured;
// CHECK: OpDecorate %captured XfbStride 48
// CHECK-COUNT-1: OpExecutionMode
void main() {}
