// ARGS: -V
struct Input { float4 wanted : A; float4 ignored : B; };
Texture2D overwritten;
Texture2D ruledOut;
float4 first(Input input, float4 spare) { return input.wanted; }
float4 main(Input input) : SV_Target {
    float4 result;
    result = overwritten[uint2(0, 0)];
    result = first(input, input.ignored);
    if (false)
        result = ruledOut[uint2(0, 0)];
    return result;
}
// CHECK-COUNT-1: OpVariable {{.*}} Input
// CHECK-NOT: OpTypeImage
