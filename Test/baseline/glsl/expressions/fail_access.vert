#version 450
// ARGS: -C
struct Light { vec3 position; };
float open[];
void main() {
    Light light;
    vec2 v;
    int i;
    lihgt;
    // EXPECT: error: 'lihgt' : undeclared identifier
    main;
    // EXPECT: error: 'main' is not a value
    i[0];
    // EXPECT: error: 'int' cannot be indexed
    v[1.0];
    // EXPECT: error: an index must be a scalar integer, not 'float'
    v[2];
    // EXPECT: error: index 2 is out of range for 'vec2'
    open[i];
    // EXPECT: error: an array whose size is not yet declared can only be indexed by a constant expression
    light.color;
    // EXPECT: error: 'Light' has no member named 'color'
    v.xg;
    // EXPECT: error: 'xg' is not a swizzle of 'vec2': its letters are from different sets
    v.z;
    // EXPECT: error: 'z' is not a swizzle of 'vec2': it selects a component that does not exist
    v.size();
    // EXPECT: error: 'vec2' has no method 'size'
    v.length(1);
    // EXPECT: error: 'length' takes no arguments
    open.length();
    // EXPECT: error: 'length' needs an array whose size has been declared
}
