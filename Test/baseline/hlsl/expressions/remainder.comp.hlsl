// ARGS: -V --amb
// glslang's meaning. with_dxc_flags has the other.
RWBuffer<int> data;
[numthreads(1, 1, 1)] void main() {
    data[0] %= data[1];
    data[2] = -7 % 3;
    data[3] = asint(asfloat(data[4]) % 2.0);
}
// CHECK: OpSMod
// CHECK-THEN: {{OpImageWrite .* %int_n1$}}
// CHECK-THEN: OpFRem
