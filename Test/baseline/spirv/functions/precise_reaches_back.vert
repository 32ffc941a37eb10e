#version 450
// ARGS: -V
layout(location = 0) in vec4 a;
layout(location = 0) precise out vec4 exact;
layout(location = 1) out vec4 loose;
void main() {
    vec4 product = a * a;
    loose = a - a;
    exact = product + a;
}
// CHECK-COUNT-2: NoContraction
