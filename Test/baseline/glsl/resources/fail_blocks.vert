#version 450
// ARGS: -C
Plain { int a; };
// EXPECT: error: syntax error, unexpected 'Plain', expected a type
const Constant { int b; };
// EXPECT: error: the block 'Constant' needs 'uniform', 'buffer', 'in' or 'out', outside any function
uniform Twice { int c; };
uniform Twice { int d; };
// EXPECT: error: there is already a block 'Twice' in this interface
uniform Opaque { sampler2D image; };
// EXPECT: error: the member 'image' of a block cannot be or contain 'sampler2D'
layout(std140) uniform Placed {
    layout(offset = 4) vec4 unaligned;
    // EXPECT: error: the offset of 'unaligned' must be a multiple of 16
    layout(offset = 32) float late;
    layout(offset = 24) float early;
    // EXPECT: error: 'early' overlaps another member
};
layout(std430) uniform Tight { int e; };
// EXPECT: error: 'std430' on a uniform block requires extension GL_EXT_scalar_block_layout
