#version 450
// ARGS: -V --amb --aml --map-across-stages unplaced.vert
uniform sampler2D albedo;
uniform Shared { float scale; } shared_;
in float second;
in vec2 first;
out vec4 colour;
void main() { colour = texture(albedo, first) * second * shared_.scale; }
// CHECK-COUNT-2: OpDecorate %second Location 1
// CHECK-COUNT-2: OpDecorate %shared_ Binding 1
// CHECK: OpDecorate %albedo Binding 2
