// ARGS: -V --amb -fvk-use-gl-layout
// std140 and std430.
struct Inner { float a; float3 b; };
cbuffer Block {
    float a;
    float2 b;
    float3 c;
    Inner d;
    float2x3 e;
    row_major float2x3 f;
    float g[2];
    float h;
};
RWStructuredBuffer<Inner> list;
[numthreads(1, 1, 1)] void main() { list[0].a = h; }
// CHECK: OpMemberDecorate %Block 0 Offset 0
// CHECK: OpMemberDecorate %Block 1 Offset 8
// CHECK: OpMemberDecorate %Block 2 Offset 16
// CHECK: OpMemberDecorate %Block 3 Offset 32
// CHECK: OpMemberDecorate %Block 4 Offset 64
// CHECK: OpMemberDecorate %Block 5 Offset 112
// CHECK: OpMemberDecorate %Block 6 Offset 144
// CHECK: OpMemberDecorate %Block 7 Offset 176
// CHECK: OpMemberDecorate %Block 4 RowMajor
// CHECK: OpMemberDecorate %Block 5 ColMajor
// CHECK: {{%_runtimearr_Inner\S* ArrayStride 32}}
