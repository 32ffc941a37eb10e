#version 100
// ARGS: -l -r
float f;
// EXPECT: warning: 'float' has no precision; assuming 'mediump'
void main() { gl_FragColor = dFdx(vec4(f)); }
// EXPECT: warning: 'dFdx' requires extension GL_OES_standard_derivatives
