#version 450
uniform vec4 tint;
layout(binding = 0) uniform atomic_uint visits;
layout(location = 0) out vec4 colour;
layout(location = 3) in vec4 unmatched;
void main() { colour = tint * unmatched * float(atomicCounterIncrement(visits)); }
