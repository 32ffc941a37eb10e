#version 450
// ARGS: -V
layout(binding = 0) buffer Results { double results[]; };
const float named = 0.1;
void main() {
    const double third = 1.0 / 3.0;
    results[0] = third;
    results[1] = -2 / 7.0;
    results[2] = 4.0 * atan(1.0);
    results[3] = named;
}
// CHECK: OpConstant %double 0.33333333333333331
// CHECK: OpConstant %double -0.2857142857142857
// CHECK: OpConstant %double 3.1415926535897931
// CHECK: OpConstant %double 0.10000000149011612
