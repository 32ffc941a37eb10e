#version 450
// ARGS: -C -V
#extension GL_KHR_compute_shader_derivatives : require
// EXPECT-ANYWHERE: error: needs 'derivative_group_quadsKHR'
