#version 450
// ARGS: -V
// Another invocation may be writing the other components, so the vector is not read.
shared vec4 total;
void main() { total.zx = vec2(1, 2); }
// CHECK-NOT: OpLoad
// CHECK-COUNT-2: OpStore
