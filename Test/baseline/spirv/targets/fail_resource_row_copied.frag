#version 450
// ARGS: -V
#extension GL_EXT_spirv_intrinsics : require
layout(binding = 0) uniform sampler2D grid[2][2];
spirv_instruction(id = 83) void consume(sampler2D row[2]);
void main() { consume(grid[1]); }
// EXPECT: error: an array of arrays of resources, or a row of one, cannot be copied; index it down to one resource
