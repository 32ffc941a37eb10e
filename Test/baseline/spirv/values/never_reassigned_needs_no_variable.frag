#version 450
// ARGS: -V
layout(location = 0) in vec4 color;
layout(location = 0) out vec4 result;
void main() {
    vec4 doubled = color * 2.0;
    float unused;
    result = doubled + doubled;
}
// CHECK-COUNT-2: OpVariable
// CHECK-COUNT-1: OpVectorTimesScalar
