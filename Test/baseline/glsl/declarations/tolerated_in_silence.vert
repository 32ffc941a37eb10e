#version 400
// ARGS: -V -Wno-qualifier-deprecated -Werror
#extension GL_ARB_shading_language_420pack : require
layout(binding = 0) uniform highp Sizes { ivec4 extent; };
layout(location = 3) attribute vec4 corner;
void main() { gl_Position = corner * extent; }
