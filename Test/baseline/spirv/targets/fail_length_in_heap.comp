#version 460
// ARGS: -V --target-env vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
resourceheap Heap { float weights[]; } heap;
layout(binding = 0) buffer Result { int count; };
void main() { count = heap.weights.length(); }
// EXPECT: error: an unsized array has a length only as the last member of a buffer
