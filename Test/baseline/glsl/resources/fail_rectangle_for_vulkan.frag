#version 450
// ARGS: -C -V
layout(binding = 0) uniform sampler2DRect rectangle;
// EXPECT: warning: Vulkan has no 'sampler2DRect', so it will not accept this module
uniform sampler2D unbound;
// EXPECT: error: 'unbound' needs the layout qualifier 'binding'
