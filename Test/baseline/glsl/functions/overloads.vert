#version 450
// ARGS: -V
layout(location = 0) out vec3 result;
float pick(float x) { return 1; }
float pick(double x) { return 2; }
void store(out int x) { x = 3; }
void main() {
    // An int goes to float rather than double, and an output is converted on its way back.
    result.x = pick(gl_VertexIndex);
    store(result.y);
    // CHECK-NOT: OpTypeFloat 64
    // CHECK-COUNT-2: OpConvertSToF
}
