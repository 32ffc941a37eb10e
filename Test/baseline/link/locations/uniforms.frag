#version 450
// ARGS: -G --aml --uniform-base 7 -uchosen:30
struct Pair { mat4 a; float b[2]; };
uniform Pair pairs[2];
uniform float chosen;
uniform float next;
out float c;
void main() { c = pairs[1].b[0] + chosen + next; }
// CHECK: %pairs Location 7
// CHECK: %chosen Location 30
// CHECK: %next Location 13
