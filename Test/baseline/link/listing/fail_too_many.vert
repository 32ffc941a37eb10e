#version 450
// ARGS: -l -q
struct Deep { float a[1][1][1][1][1][1][1][1]; };
uniform Deep many[200000];
void main() { Deep copy = many[gl_VertexID]; }
// EXPECT-ANYWHERE: error: the program has more than 1048576 active resources to list
