#version 450
// ARGS: -V -g
// CHECK: %doubled = OpVariable
// CHECK: %unread = OpVariable
layout(location = 0) in float given;
layout(location = 0) out float result;
void main() {
    float doubled = given * 2.0;
    float unread = 1.0;
    result = doubled;
}
