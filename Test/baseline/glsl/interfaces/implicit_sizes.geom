#version 450
// ARGS: -V
layout(location = 0) in float early[];
layout(triangles) in;
layout(points, max_vertices = 1) out;
void main() {
    gl_ClipDistance[1] = early[early.length() - 1];
    EmitVertex();
}
// CHECK: OpExecutionMode %main Invocations 1
// CHECK: OpTypeArray %float %uint_3
// CHECK: OpTypeArray %float %uint_2
