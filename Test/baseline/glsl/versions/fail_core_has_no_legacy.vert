#version 150
// ARGS: -C
flat varying int index;
// EXPECT: error: 'flat' cannot be used on a 'varying'; write 'in' or 'out'
out flat vec4 misordered;
// EXPECT: error: 'flat' in this position requires #version 420 or extension GL_ARB_shading_language_420pack
layout(location = 0) in vec4 position;
// EXPECT: error: 'location' requires #version 330 or extension GL_ARB_explicit_attrib_location or extension GL_ARB_separate_shader_objects
void main() { gl_Position = gl_Vertex; };
// EXPECT: error: 'gl_Vertex' is not available in vertex shaders of GLSL 150
// EXPECT: error: a stray ';' outside a function requires #version 460
