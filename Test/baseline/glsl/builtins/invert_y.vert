#version 450
// ARGS: -V --invert-y
layout(location = 0) in vec4 corner;
void place(out vec4 position) { position = corner; }
void main() {
    place(gl_Position);
    if (corner.x > 0.0)
        return;
    gl_Position.y += 2.0;
}
// CHECK: OpFunctionCall %void %main
// CHECK-THEN: OpFNegate
// CHECK-COUNT-1: OpFNegate
