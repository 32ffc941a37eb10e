#version 450
// ARGS: -C
layout(r32f) coherent uniform image2D image;
void mixed(float a, int b) {}
void mixed(int a, float b) {}
void store(out int x) {}
void load(image2D plain) {}
void main() {
    int values[2];
    mixd(1, 2);
    // EXPECT: error: 'mixd' : no such function
    values(1);
    // EXPECT: error: 'values' is not a function
    values[0](1);
    // EXPECT: error: a value of type 'int' cannot be called
    mixed(1);
    // EXPECT: error: no overload of 'mixed' takes (int)
    mixed(1, 2);
    // EXPECT: error: several overloads of 'mixed' fit (int, int) equally well
    store(1);
    // EXPECT: error: cannot assign to a constant
    load(image);
    // EXPECT: error: argument 1 would lose its 'coherent' in the function
    dFdx(1.0);
    // EXPECT: error: 'dFdx' is not available in vertex shaders of GLSL 450
}
