// ARGS: -V --amb
// ARGS: -V --amb --target-env vulkan1.3 -fvk-use-dx-layout
// ARGS: -V --amb -gV
struct Frame { row_major float3x3 axes; float scale; };
cbuffer Block {
    row_major float3x3 rotation;
    float angle;
    row_major float2x2 pairs[2];
    float2 shift;
    row_major float3x3 alone;
    Frame frame;
};
RWStructuredBuffer<float3> results;
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
    const Frame copy = frame;
    results[0] = mul(rotation, alone[i]) * angle + mul(copy.axes, float3(mul(pairs[i], shift), copy.scale));
}
// CHECK: OpMemberDecorate %Block 1 Offset 44
// CHECK: OpMemberDecorate %Block 3 Offset 104
// CHECK: OpMemberDecorate %Block 4 MatrixStride 16
// CHECK-NOT: OpMemberDecorate %Block 0 MatrixStride
// CHECK: OpCompositeConstruct %mat3v3float
