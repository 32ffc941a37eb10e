#version 460
// ARGS: -V --target-env vulkan1.2 -Wpedantic
#extension GL_EXT_ray_tracing : require
layout(location = 0) in float level; // EXPECT: warning: nothing feeds an input of a miss shader
void main() {}
