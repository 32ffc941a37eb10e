#version 330
// ARGS: -C
#extension GL_ARB_bindless_texture : require
layout(bindless_sampler, bound_image) uniform;
layout(bindless_sampler) uniform;
layout(bound_sampler) uniform;
// EXPECT: error: 'bound_sampler' contradicts the earlier default 'bindless_sampler'
void main() {}
