#version 310 es
// ARGS: -V
precision mediump float;
layout(location = 0) in highp float exact;
layout(location = 0) out float relaxed;
void main() { relaxed = exact; }
// CHECK: OpDecorate %relaxed RelaxedPrecision
// CHECK-NOT: OpDecorate %exact RelaxedPrecision
