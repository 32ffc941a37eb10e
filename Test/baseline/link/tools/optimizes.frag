#version 450
// ARGS: -V -O
// ARGS: -V -Os
layout(location = 0) in float x;
layout(location = 0) out float y;
float twice(float v) { return v + v; }
void main() { y = twice(x); }
// CHECK: OpFAdd
// CHECK-NOT: OpFunctionCall
