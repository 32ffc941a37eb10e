#version 460
// ARGS: -V --target-env vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(push_constant) uniform Push { uint start; uint index; };
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap, descriptor_stride = 64) buffer Counts { uint count; } counts[];
layout(buffer_type) uniform Tint { vec4 tint; };
struct Material { float gloss; texture2D albedo; Tint extra; };
layout(heap_offset = start) resourceheap Materials { Material materials[]; };
layout(location = 0) out vec4 color;
void main() {
    color = texture(sampler2D(materials[index].albedo, samplers[index]), vec2(materials[index].gloss)) * materials[1].extra.tint;
    atomicAdd(counts[index].count, 1);
}
// CHECK: BuiltIn ResourceHeapEXT
// CHECK: BuiltIn SamplerHeapEXT
// CHECK: OpConstantSizeOfEXT
// CHECK-COUNT-2: OpBufferPointerEXT
