#version 450
// ARGS: -G --aml --uniform-base 2147483647 --scsb 2147483647
layout(binding = 1) uniform sampler2D last;
// EXPECT: error: the binding of 'last' would be above 65534
uniform float beyond;
// EXPECT: error: the location of 'beyond' does not fit in 31 bits
void main() {}
