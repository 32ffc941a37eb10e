#version 450
// ARGS: -V
// ARGS: -V --target-env vulkan1.2
struct Item { bool on; float weights[2]; };
layout(binding = 0, std140) uniform U { Item source; };
layout(binding = 1, std430) buffer B { Item target; };
void main() { target = source; }
// CHECK: ArrayStride 16
// CHECK: ArrayStride 4
// CHECK: OpINotEqual
// CHECK: OpSelect
