#version 310 es
// ARGS: -C
layout(binding = 79) uniform sampler2D images[2];
// EXPECT: error: the bindings of 'images' go beyond 'gl_MaxCombinedTextureImageUnits'
layout(binding = 0, offset = 4) uniform atomic_uint first;
layout(binding = 0, offset = 4) uniform atomic_uint second;
// EXPECT: error: the atomic counter at offset 4 overlaps another
layout(rgba8) uniform highp image2D both;
// EXPECT: error: with its format, 'both' must be 'readonly' or 'writeonly'
