#version 100
// ARGS: -C
precision mediump float;
uint count;
// EXPECT: error: 'uint' requires #version 300 es
in vec4 color;
// EXPECT: error: 'in' on a global requires #version 300 es
varying int index;
// EXPECT: error: 'index' : a fragment input cannot be an integer in this version
float table[2] = 1.0;
// EXPECT: error: initializing an array requires #version 300 es
// EXPECT: error: cannot convert from 'float' to 'float[2]' in an initializer
void repeated();
void repeated();
// EXPECT: error: 'repeated' already has a prototype
float sin(float x) { return x; }
// EXPECT: error: 'sin' : ESSL does not let this built-in function be redefined
float sin(int x) { return 0.0; }
void main() {
    int i = 3 % 2;
    // EXPECT: error: '%' requires #version 300 es
    float f = 1;
    // EXPECT: error: cannot convert from 'int' to 'float' in an initializer
    float g = 1.0f;
    // EXPECT: error: the suffix 'f' requires #version 300 es
    gl_FragDepth = 0.0;
    // EXPECT: error: 'gl_FragDepth' is not available in fragment shaders of ESSL 100
    gl_Position = vec4(0);
    // EXPECT: error: 'gl_Position' : undeclared identifier
}
