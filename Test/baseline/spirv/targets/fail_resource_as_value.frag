#version 450
// ARGS: -G
struct Layer { sampler2D image; float depth; };
layout(location = 0) uniform Layer layer;
layout(location = 0) out vec4 color;
vec4 look(Layer copy) { copy.depth = 2; return texture(copy.image, vec2(copy.depth)); }
// EXPECT: error: a resource cannot be chosen, stored or returned at run time
void main() { color = look(layer); }
