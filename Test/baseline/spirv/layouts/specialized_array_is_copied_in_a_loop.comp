#version 450
// ARGS: -V
layout(constant_id = 0) const int Count = 2;
layout(binding = 0, std140) uniform U { float source[Count]; };
layout(binding = 1, std430) buffer B { float target[Count]; };
void main() { target = source; }
// CHECK: OpLoopMerge
