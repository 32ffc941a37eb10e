#version 320 es
// ARGS: -V -O
// A distance of 100,000 does not fit a mediump float until it has been scaled.
precision mediump float;
layout(location = 0) in highp float distance;
layout(location = 1) in float shade;
layout(location = 0) out vec2 colour;
void main() {
    float scaled = distance * 0.0009765625;
    colour.x = scaled * 2.0;
    colour.y = shade * 2.0 * 4.0;
}
// CHECK-COUNT-2: OpFMul
// CHECK-NOT: OpDecorate %3 RelaxedPrecision
// CHECK: OpDecorate %6 RelaxedPrecision
