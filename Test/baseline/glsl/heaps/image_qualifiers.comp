#version 460
// ARGS: -V --target-env vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(descriptor_heap, rgba8) readonly uniform image2D sources[];
layout(descriptor_heap, rgba8) coherent writeonly uniform image2D targets[];
void main() { imageStore(targets[3], ivec2(0), imageLoad(sources[7], ivec2(0))); }
// CHECK-COUNT-1: NonWritable
// CHECK-COUNT-1: NonReadable
// CHECK-COUNT-1: Coherent
