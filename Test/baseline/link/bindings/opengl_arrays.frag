#version 450
// ARGS: -G --amb --aml --bindings-per-resource-type
uniform sampler2D array[3];
uniform sampler2D after;
uniform Block { vec4 v; } block;
out vec4 c;
void main() { c = block.v + texture(array[1], c.xy) + texture(after, c.xy); }
// CHECK: %after Binding 3
// CHECK: %block Binding 0
