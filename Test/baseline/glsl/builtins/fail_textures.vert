#version 450
// ARGS: -C
uniform samplerCube cube;
uniform sampler2D plane;
layout(rgba8) readonly uniform image2D picture;
void main() {
    textureOffset(cube, vec3(1), ivec3(1));
    // EXPECT: error: this form of 'textureOffset' does not exist for 'samplerCube'
    texture(plane, vec2(1), 1.0);
    // EXPECT: error: 'texture' with a bias is not available in vertex shaders of GLSL 450
    textureOffset(plane, vec2(1), ivec2(gl_VertexID));
    // EXPECT: error: 'textureOffset' : the offset must be a constant expression
    textureOffset(plane, vec2(1), ivec2(8));
    // EXPECT: error: 'textureOffset' : the offset must be from 'gl_MinProgramTexelOffset' to 'gl_MaxProgramTexelOffset'
    textureGather(plane, vec2(1), 4);
    // EXPECT: error: 'textureGather' : the component must be from 0 to 3
    imageStore(picture, ivec2(0), vec4(0));
    // EXPECT: error: 'imageStore' : the image must not be 'readonly'
}
