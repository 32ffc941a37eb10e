#version 450
// ARGS: -V -g -O
layout(location = 0) in float x;
layout(location = 0) out float result;
float cube(float value) {
    return value * value * value;
}
void main() { result = cube(x); }
// CHECK: {{OpLine .* 6 }}
// CHECK-THEN: OpFMul
// CHECK-THEN: {{OpLine .* 8 }}
