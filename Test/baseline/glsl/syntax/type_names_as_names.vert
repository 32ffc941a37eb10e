#version 450
// ARGS: -V
struct S { int S; };
layout(location = 0) out int result;
int twice(S S) { return S.S * 2; }
void main() {
    S S = S(gl_VertexIndex);
    result = twice(S);
    // CHECK: OpIMul
}
