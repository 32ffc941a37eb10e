#version 400
// ARGS: -C
uniform highp Sizes { ivec4 extent; }; // EXPECT: error: 'precision' has no effect on a block
layout(location = 3) attribute vec4 corner;
// EXPECT: error: an 'attribute' takes no 'location'
// EXPECT: warning: 'attribute' is deprecated
void main() { gl_Position = corner * gl_MatrixUseB; } // EXPECT: error: 'gl_MatrixUseB' requires extension
