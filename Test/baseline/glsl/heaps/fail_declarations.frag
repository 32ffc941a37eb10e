#version 460
// ARGS: -V -C --target-env vulkan1.3
#extension GL_EXT_structured_descriptor_heap : require
uint changing;
layout(descriptor_heap) uniform texture2D single;
// EXPECT: error: 'single' cannot be in a descriptor heap, because it is not an array
layout(descriptor_heap) uniform sampler2D combined[];
// EXPECT: error: 'combined' cannot be in a descriptor heap, because that heap does not hold such descriptors
layout(heap_offset = changing) resourceheap Moving { uint x; };
// EXPECT: error: 'heap_offset' takes a 32-bit integer that the shader cannot change
samplerheap Mixed { texture2D notASampler; };
// EXPECT: error: 'Mixed' cannot be in a descriptor heap, because that heap does not hold such descriptors
void main() {}
