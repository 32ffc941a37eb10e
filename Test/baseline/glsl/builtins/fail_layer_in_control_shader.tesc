#version 450
// ARGS: -V
#extension GL_NV_viewport_array2 : require
layout(vertices = 1) out;
void main() {
    gl_Layer = 1;
    // EXPECT: error: 'gl_Layer' is not available in tessellation control shaders of GLSL 450 for Vulkan
}
