#version 450
// ARGS: -V
layout(constant_id = 0) const int Columns = 3;
layout(binding = 0) uniform sampler2D maps[2][Columns];
// EXPECT: error: Vulkan has no array of arrays of resources that a specialization constant sizes
void main() {}
