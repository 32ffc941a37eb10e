#version 450
// ARGS: -V -O
layout(binding = 0) buffer Data { int x; uint u; int results[]; };
int zero() { return 0; }
int one() { return 1; }
void main() {
    int a = x;
    uint b = u;
    results[0] = ((a + zero()) * one() / one() - zero() << zero() | zero()) & ~zero();
    results[1] = (a - a) + (a ^ a) + a % one() + a * zero() + int(a < a) + int(b < uint(zero()));
    results[2] = (a + 3) + 4;
    results[3] = - -(a & a) + -int(b);
    results[4] = int(uint(a | ~zero())) + int(a >= a);
    results[5] = int(int(a > 2) != 0) + int(!(a < 9)) + int(int(a > 3) == 0);
    results[6] = ((a - 20) + 3) - 100;
    results[7] = ((a + 50) - 8) + 200;
}
// CHECK: %int_7
// CHECK: {{OpISub .* %int_117}}
// CHECK: {{OpIAdd .* %int_242}}
// CHECK-NOT: OpIMul
// CHECK-NOT: OpSDiv
// CHECK-NOT: OpBitwise
// CHECK-NOT: OpLogicalNot
