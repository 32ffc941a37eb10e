#version 450
// ARGS: -V --no-storage-format
layout(binding = 0, r32ui) uniform uimage2D hits;
void main() { imageAtomicAdd(hits, ivec2(0), 1u); }
// CHECK: 2 R32ui
