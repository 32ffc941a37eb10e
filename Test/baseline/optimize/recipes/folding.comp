#version 450
// ARGS: -V -O
layout(binding = 0) buffer Data { int whole[16]; uint natural[6]; float real[8]; };
int n(int value) { return value; }
uint u(uint value) { return value; }
float f(float value) { return value; }
void main() {
    whole[0] = n(-7) / n(2);
    whole[1] = n(-8) >> n(1);
    whole[2] = int(f(-2.5));
    whole[3] = int(n(-1) < n(1)) + 2 * int(u(0xFFFFFFFFu) < u(1)) + 4 * int(n(2) <= n(2)) + 8 * int(u(3) >= u(4));
    whole[4] = int(n(2) > n(-3)) + 2 * int(u(2) > u(1)) + 4 * int(u(2) <= u(1)) + 8 * int(n(3) >= n(3));
    whole[5] = int(f(1) < f(2)) + 2 * int(f(1) > f(2)) + 4 * int(f(2) <= f(2)) + 8 * int(f(1) >= f(2)) + 16 * int(f(1) != f(1));
    whole[6] = (n(12) & n(10) | n(1)) ^ ~n(0);
    whole[7] = -n(7) % n(4) + min(n(-2), n(5));
    natural[0] = u(0x80000000u) >> u(4);
    natural[1] = u(17) / u(5) * 10 + u(17) % u(5);
    natural[2] = floatBitsToUint(f(1));
    real[0] = float(u(0x80000000u)) / f(1024);
    real[1] = (mat2(f(1), 2, 3, 4) * vec2(f(1), 10)).y;
    real[2] = sqrt(f(9)) - float(n(-1));
    // The device decides these.
    whole[8] = int(f(1e20));
    real[3] = f(1) / f(0);
}
// CHECK: %int_n3
// CHECK: %uint_134217728
// CHECK: %uint_32
// CHECK: %float_42
// CHECK-COUNT-1: OpConvertFToS
// CHECK-COUNT-1: OpFDiv
