#version 450
// ARGS: -C -V
#extension GL_KHR_compute_shader_derivatives : require
const uvec3 early = gl_WorkGroupSize;
// EXPECT: error: 'gl_WorkGroupSize' cannot be used before a 'local_size' is declared
layout(local_size_z = 65) in;
// EXPECT: error: 'local_size_z' can be at most 64
layout(local_size_x = 3, derivative_group_linearKHR) in;
// EXPECT-ANYWHERE: error: this derivative group needs a workgroup whose size is a multiple of 4
