#version 100
// ARGS:
// ESSL 1.00 does not join lines, so the declaration counts. \
attribute vec4 position;
// EXPECT-ANYWHERE: warning: the comment ends here
void main() { gl_Position = position; }
