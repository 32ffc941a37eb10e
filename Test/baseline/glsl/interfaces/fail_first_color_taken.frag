#version 330
// ARGS: -V
layout(location = 0) out vec4 unwritten; // EXPECT: error: which take location 0
layout(location = 1) out vec4 elsewhere;
void main() { gl_FragColor = vec4(1); }
