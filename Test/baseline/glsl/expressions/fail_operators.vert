#version 450
// ARGS: -C
uniform sampler2D image;
float open[];
void main() {
    !1;
    // EXPECT: error: '!' does not apply to 'int'
    ~1.0;
    // EXPECT: error: '~' does not apply to 'float'
    true + true;
    // EXPECT: error: '+' does not apply to 'bool' and 'bool'
    vec2(1) * vec3(1);
    // EXPECT: error: '*' does not apply to 'vec2' and 'vec3'
    mat2x3(1) * vec3(1);
    // EXPECT: error: '*' does not apply to 'mat2x3' and 'vec3'
    1.0 % 2.0;
    // EXPECT: error: '%' does not apply to 'float' and 'float'
    vec2(1) < vec2(2);
    // EXPECT: error: '<' does not apply to 'vec2' and 'vec2'
    1 && true;
    // EXPECT: error: '&&' does not apply to 'int' and 'bool'
    image == image;
    // EXPECT: error: '==' does not apply to 'sampler2D' and 'sampler2D'
    open == open;
    // EXPECT: error: '==' does not apply to an array without a size
    1 ? 2 : 3;
    // EXPECT: error: a condition must be a scalar 'bool', not 'int'
    true ? vec2(1) : vec3(1);
    // EXPECT: error: '?:' does not apply to 'vec2' and 'vec3'
    int i = 1.5;
    // EXPECT: error: cannot convert from 'float' to 'int' in an initializer
    i += 0.5;
    // EXPECT: error: '+=' does not apply to 'int' and 'float'
}
