#version 450
// ARGS: -C -V
uniform float loose;
// EXPECT: error: 'loose' : for Vulkan, a uniform that is not opaque must be in a block
uniform sampler2D unbound;
// EXPECT: error: 'unbound' needs the layout qualifier 'binding'
layout(binding = 0) uniform atomic_uint counter;
// EXPECT: error: Vulkan has no atomic counters
layout(binding = 1) uniform subpassInput unindexed;
// EXPECT: error: 'unindexed' needs the layout qualifier 'input_attachment_index'
layout(push_constant) uniform Many { int i; } many[2];
// EXPECT: error: the block 'Many' cannot be an array
layout(binding = 2, r32i) uniform image2D mismatched;
// EXPECT: error: the format of 'mismatched' does not suit 'image2D'
