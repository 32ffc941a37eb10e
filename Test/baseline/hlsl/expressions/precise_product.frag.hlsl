// ARGS: -V
// Zero times infinity is not zero.
float main(float value : V) : SV_Target {
    precise float product = value * 0;
    return product;
}
// CHECK: OpFMul
