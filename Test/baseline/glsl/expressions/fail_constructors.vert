#version 450
// ARGS: -C -V
struct Pair { int a; int b; };
layout(binding = 0) uniform texture2D image;
void main() {
    vec3(1, 2);
    // EXPECT: error: too few components to construct 'vec3'
    vec2(1, 2, 3);
    // EXPECT: error: too many arguments to construct 'vec2'
    mat2(mat2(1), 1);
    // EXPECT: error: a matrix must be the only argument to construct 'mat2'
    vec2(Pair(1, 2));
    // EXPECT: error: cannot construct 'vec2' from 'Pair'
    Pair(1);
    // EXPECT: error: too few arguments to construct 'Pair'
    sampler(1);
    // EXPECT: error: 'sampler' has no constructor
    sampler2D(image);
    // EXPECT: error: 'sampler2D' is constructed from 'texture2D' and 'sampler' or 'samplerShadow'
    abs(float);
    // EXPECT: error: the type 'float' is not a value
    float f = {1};
    // EXPECT: error: 'float' cannot be initialized by a list
    vec2 v = {1, 2, 3};
    // EXPECT: error: 'vec2' takes 2 initializers, not 3
}
