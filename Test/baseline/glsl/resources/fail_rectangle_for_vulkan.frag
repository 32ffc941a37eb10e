#version 450
// ARGS: -C -V
layout(binding = 0) uniform sampler2DRect rectangle;
uniform sampler2D unbound;
