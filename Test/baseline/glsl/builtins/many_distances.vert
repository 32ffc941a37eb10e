#version 450
// ARGS: -V
// EXPECT-ANYWHERE: warning: a device need not support more than 8 clip and cull distances together
void main() { gl_ClipDistance[6] = gl_CullDistance[1] = 0.0; }
