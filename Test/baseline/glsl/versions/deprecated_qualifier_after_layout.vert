#version 330
// ARGS: -V
layout(location = 0)
attribute vec4 position; // EXPECT: warning: 'attribute' is deprecated
void main() { gl_Position = position; }
