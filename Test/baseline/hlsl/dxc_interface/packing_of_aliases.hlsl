// ARGS: -spirv -T vs_6_0
typedef float2x2 Open;
typedef float2x2 OpenPair[2];
#define ROWS row_major
#define ORDER ROWS
#pragma pack_matrix(ORDER)
typedef float2x2 Rows;
using RowPair = float2x2[2];
cbuffer Early { Open open; OpenPair pair; };
#pragma pack_matrix(column_major)
cbuffer Late { Rows rows; RowPair rowPair; float2x2 columns; };

float4 main() : SV_Position { return (float4)(open + pair[1] + rows + rowPair[1] + columns); }
// A matrix is its transpose in SPIR-V.
// CHECK: %type_Early 0 ColMajor
// CHECK: %type_Early 1 RowMajor
// CHECK: %type_Late 0 ColMajor
// CHECK: %type_Late 1 ColMajor
// CHECK: %type_Late 2 RowMajor
