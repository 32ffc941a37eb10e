#version 450
// ARGS: -V
layout(location = 0) out float depth;
void main() { depth = gl_FragDepth; }
// CHECK: OpExecutionMode %main DepthReplacing
