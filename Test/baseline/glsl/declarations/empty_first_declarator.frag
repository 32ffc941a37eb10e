#version 310 es
// ARGS: -V
// ARGS: -V -Wpedantic
precision mediump float;
layout(location = 0) out vec4 colour;
void main() {
    vec4, grey = vec4(0.5), unused;
    struct { float level; }, lamp;
    lamp.level = 0.25;
    colour = grey * lamp.level;
}
// CHECK: OpVectorTimesScalar
