#version 450
// ARGS: -V -g
layout(location = 0) out float result;
void main() {
    result = 1.0;
}
// CHECK: OpString "lines_and_source.frag"
// CHECK: OpSource GLSL 450 %{{\w+}} "#version 450
// CHECK-THEN: OpLine %{{\w+}} 5
