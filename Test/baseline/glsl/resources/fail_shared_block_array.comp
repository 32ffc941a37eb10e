#version 450
// ARGS: -V --target-env vulkan1.2
#extension GL_EXT_shared_memory_block : require
shared Tile { float texels[4]; } tiles[2];
// EXPECT: error: the block 'Tile' cannot be an array in shared memory
void main() {}
