#version 330
// ARGS: -V
layout(location = 0) out vec4 unwritten;
layout(location = 1) out vec4 elsewhere;
void main() { gl_FragColor = vec4(1); }
// CHECK: OpDecorate %gl_FragColor Location 0
// CHECK: OpDecorate %elsewhere Location 1
// CHECK-NOT: %unwritten
