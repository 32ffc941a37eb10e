#version 150
// ARGS: -l
attribute vec4 position;
// EXPECT: warning: 'attribute' is deprecated; write 'in' or 'out'
void main() { gl_Position = position; }
