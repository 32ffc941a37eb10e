#version 450
// ARGS: -Wpedantic -V
// EXPECT-ANYWHERE: warning: there can be at most 8 clip and cull distances together
void main() { gl_ClipDistance[6] = gl_CullDistance[1] = 0.0; }
