// ARGS: -spirv -T vs_6_0
typedef row_major float2x2 Rows;
template <typename T> struct Box { T held; };
cbuffer Boxes { Box<Rows> first; Box<float2x2> second; };

float4 main() : SV_Position { return (float4)(first.held + second.held); }
// The two are one type, which is column-major whichever comes first. SPIR-V has the transpose.
// CHECK: RowMajor
// CHECK-NOT: ColMajor
