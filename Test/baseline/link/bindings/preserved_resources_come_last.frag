#version 450
// ARGS: -V --amb --preserve-bindings
// CHECK: OpDecorate %used Binding 0
// CHECK: OpDecorate %unused Binding 1
uniform sampler2D unused, used;
layout(location = 0) out vec4 colour;
void main() { colour = texture(used, vec2(0)); }
