// ARGS: -V --amb
// The remainder has the dividend's sign, at run time as when it is folded.
RWBuffer<int> data;
[numthreads(1, 1, 1)] void main() {
    data[0] %= data[1];
    data[2] = -7 % 3;
    data[3] = asint(asfloat(data[4]) % 2.0);
}
// CHECK: OpSRem
// CHECK-THEN: {{OpImageWrite .* %int_n1$}}
// CHECK-THEN: OpFRem
