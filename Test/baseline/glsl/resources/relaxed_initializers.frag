#version 460
// ARGS: -V -R --amb --aml
uniform float weights[] = float[](0.25, 0.5, 0.25);
// EXPECT: warning: the initializer of 'weights' is ignored
uniform float bias;
out float sum;
void main() { sum = weights[1] * weights.length() + bias; }
// CHECK: OpMemberDecorate %gl_DefaultUniformBlock 1 Offset 48
