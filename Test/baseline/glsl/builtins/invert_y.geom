#version 450
// ARGS: -V --invert-y
layout(points) in;
layout(points, max_vertices = 2) out;
void main() {
    gl_Position = gl_in[0].gl_Position;
    gl_PrimitiveIDIn > 0 ? EmitVertex() : EmitStreamVertex(0);
}
// CHECK: OpFNegate
// CHECK-THEN: OpEmitVertex
// CHECK-THEN: OpFNegate
// CHECK-COUNT-4: OpFNegate
