// ARGS: -V --amb -Zpr
cbuffer Block {
    float2x2 byFlag : packoffset(c4);
#pragma pack_matrix(column_major)
    float2x2 byPragma : packoffset(c0);
    float single : packoffset(c2.z);
};
float first;
float2 second;
RWBuffer<float> result;
[numthreads(1, 1, 1)] void main() { result[0] = single + second.x; }
// CHECK: OpMemberDecorate %Block 0 ColMajor
// CHECK: OpMemberDecorate %Block 0 Offset 64
// CHECK: OpMemberDecorate %Block 1 RowMajor
// CHECK: OpMemberDecorate %Block 2 Offset 40
// CHECK: OpMemberDecorate %_Global 1 Offset 8
