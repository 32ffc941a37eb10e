#version 450
// ARGS: -V
layout(row_major) uniform;
layout(binding = 0) uniform Scene { mat2x3 rows; layout(column_major) mat2x3 columns; layout(align = 64) float far; };
layout(binding = 1) buffer Data { float values[]; };
void main() { gl_Position = vec4(rows[0] + columns[0], far + values[gl_VertexIndex]); }
// CHECK: OpMemberDecorate %Scene 0 RowMajor
// CHECK: OpMemberDecorate %Scene 1 ColMajor
// CHECK: OpMemberDecorate %Scene 2 Offset 128
// CHECK: ArrayStride 4
