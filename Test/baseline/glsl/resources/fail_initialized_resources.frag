#version 460
// ARGS: -V -R --amb
struct Maps { sampler2D albedo; };
uniform Maps maps = 3;
// EXPECT: error: 'maps' cannot have an initializer, because it is opaque
uniform float weights[3] = 7;
// EXPECT: error: cannot convert
void main() {}
