#version 450
// ARGS: -C -V --amb
uniform texture2D image;
uniform sampler filtering;
void use(sampler2D combined) {}
void main() { use(sampler2D(image, filtering)); }
// EXPECT: error: argument 1 constructs a sampler, which only a built-in function can take; pass its texture and sampler instead
