#version 450
// ARGS: -C
layout(xfb_stride = 32) out;
layout(xfb_stride = 16) out;
// EXPECT: error: buffer 0 cannot have both the strides 32 and 16
layout(xfb_offset = 0) out vec2 a;
layout(xfb_offset = 4) out float b;
// EXPECT: error: 'b' overlaps another output in buffer 0
layout(xfb_offset = 12) out double c;
// EXPECT: error: the 'xfb_offset' of 'c' must be a multiple of 8
layout(xfb_offset = 24) out float d[];
// EXPECT: error: 'd' needs an array size to be captured
out Block { layout(xfb_buffer = 1) float e; };
// EXPECT: error: the member 'e' contradicts the 'xfb_buffer' of its block
layout(xfb_buffer = 3, xfb_offset = 0) out Many { float f; } many[2];
// EXPECT: error: the elements of 'many' need more buffers than there are
