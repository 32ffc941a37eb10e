#version 460
// ARGS: -V --target-env vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
resourceheap Heap { float weights[70000]; } heap;
layout(binding = 0) buffer Result { float copy[70000]; };
void main() { copy = heap.weights; }
// EXPECT: error: 'float[70000]' cannot be read from a heap as a whole; read its parts
