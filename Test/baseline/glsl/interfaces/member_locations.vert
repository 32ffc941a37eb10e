#version 450
// ARGS: -V
layout(location = 2) out Block { dvec4 wide; vec2 next; layout(location = 7) float placed; float last; };
void main() { last = 1; }
// CHECK: OpMemberDecorate %Block 0 Location 2
// CHECK: OpMemberDecorate %Block 1 Location 4
// CHECK: OpMemberDecorate %Block 3 Location 8
