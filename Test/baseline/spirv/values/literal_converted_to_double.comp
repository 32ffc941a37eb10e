#version 450
// ARGS: -V
layout(binding = 0) buffer B { double exact, rounded; };
void main() {
    exact = -0.1;
    rounded = 0.1f;
}
// CHECK: OpConstant %double -0.10000000000000001
// CHECK: OpConstant %double 0.10000000149011612
