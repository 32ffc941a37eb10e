#version 460
// ARGS: -V --target-env vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(descriptor_heap, r32ui) uniform uimage2D counters[];

void main() {
    imageAtomicAdd(counters[3], ivec2(1, 2), 1u);
    // CHECK: OpUntypedImageTexelPointerEXT
}
