#version 450
// ARGS: -V
layout(location = 0) in float x;
layout(location = 0) out float result;
bool costly() { result += 1.0; return true; }
void main() {
    if (x > 0.0 && x < 1.0 || costly())
        result = 2.0;
}
// CHECK-COUNT-1: OpLogicalAnd
// CHECK-COUNT-1: OpPhi
