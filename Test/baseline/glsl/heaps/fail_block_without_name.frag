#version 460
// ARGS: -V --target-env vulkan1.3
#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap) uniform Tint { vec4 tint; };
// EXPECT: error: 'Tint' cannot be in a descriptor heap, because it is not an array
void main() {}
