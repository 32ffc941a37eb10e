// ARGS: -spirv -T ps_6_10
Texture2D<float> depths[4];
SamplerComparisonState less;
float4 unused() { return depths[0].GatherCmpGreen(less, 0, 0); }
int kind(uint) { return 1; }
int kind(uint8_t4_packed) { return 2; }
float4 main(float which : WHICH) : SV_Target {
    return depths[NonUniformResourceIndex(which)].GatherCmpRed(less, 0, 0) * kind((uint8_t4_packed)0);
}
// CHECK-NOT: Int64
// CHECK: OpConstant %float 2
