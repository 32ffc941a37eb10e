#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) buffer Input { int one; };
layout(binding = 1) buffer Output { vec4 outputs[]; };
layout(binding = 2) uniform texture2D textures[2];
layout(binding = 3) uniform sampler nearest;
layout(binding = 4) uniform sampler linear;
layout(binding = 7) uniform sampler2D combined;
layout(binding = 8) uniform texture2D depths;
layout(binding = 9) uniform samplerShadow less;
layout(binding = 10) uniform texture2DArray layers;
vec4 look(texture2D image, sampler how, vec2 texel) { return textureLod(sampler2D(image, how), texel / 4, 0); }
void main() {
    outputs[0] = texelFetch(combined, ivec2(3, one), 0);
    outputs[1] = texelFetchOffset(textures[1], ivec2(0, one), one, ivec2(1, -1));
    outputs[2] = look(textures[0], nearest, vec2(2.5, 3.5));
    outputs[3] = look(textures[1], linear, vec2(2, 1.5));
    outputs[4] = textureLodOffset(combined, vec2(0.25), 1, ivec2(0, 1));
    outputs[5] = textureGrad(combined, vec2(0.75), vec2(1, 0), vec2(0, 1));
    outputs[6] = textureProjLod(combined, vec3(1.25, 0.25, 2), 0);
    outputs[7] = textureGather(combined, vec2(0.5), 1);
    outputs[8] = textureGatherOffset(combined, vec2(0.5), ivec2(one, 0));
    outputs[9] = textureLod(sampler2DArray(layers, nearest), vec3(0.125, 0.375, one), 0);
    outputs[10] = vec4(textureSize(layers, one), textureQueryLevels(combined));
    outputs[11] = textureGather(sampler2DShadow(depths, less), vec2(0.5), 0.35);
    outputs[12] = vec4(textureLod(sampler2DShadow(depths, less), vec3(0.125, 0.625, 0.4), 0));
}
// INPUT: 1
// OUTPUT: 3. 1. 0. 0.  1. 0. 1. 1.  2. 3. 0. 0.  1.5 1. 0. 1.  0. 1. 1. 0.  0. 0. 2. 0.  2. 0. 0. 0.
// OUTPUT: 2. 2. 1. 1.  2. 3. 3. 2.  0. 1. 0. 1.  2. 2. 2. 3.  1. 1. 1. 0.  1. 1. 1. 1.
