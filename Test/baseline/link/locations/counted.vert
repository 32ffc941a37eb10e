#version 450
// ARGS: -V --aml
in vec4 unused;
in mat2 matrix;
layout(location = 2) in vec2 taken;
in dvec4 wide;
in float last;
out Block { vec4 a; vec4 b; } block;
out float after;
void main() { after = matrix[0].x + taken.x + float(wide.x) + last; block.a = vec4(0); }
// CHECK: %matrix Location 3
// CHECK: %wide Location 5
// CHECK: %last Location 7
// CHECK: %after Location 2
