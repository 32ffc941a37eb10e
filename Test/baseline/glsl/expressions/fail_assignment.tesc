#version 450
// ARGS: -C
layout(vertices = 3) out;
uniform float scale;
in float inputs[];
out float outputs[];
buffer Data { readonly int fixedValue; writeonly int result; };
void main() {
    vec4 v;
    const int c = 1;
    v.xx = vec2(1);
    // EXPECT: error: cannot assign to a swizzle that repeats a component
    c = 2;
    // EXPECT: error: cannot assign to a constant
    scale = 1.0;
    // EXPECT: error: cannot assign to 'scale', which is a uniform
    inputs[0] = 1.0;
    // EXPECT: error: cannot assign to 'inputs', which is a shader input
    outputs[1] = 1.0;
    // EXPECT: error: cannot assign to a per-vertex output by any index but 'gl_InvocationID'
    fixedValue = result;
    // EXPECT: error: cannot assign to 'fixedValue', which is 'readonly'
    v.x = result;
    // EXPECT: error: cannot read 'result', which is 'writeonly'
    vec4(v) = v;
    // EXPECT: error: cannot assign to the result of an expression
    +v = v;
    // EXPECT: error: cannot assign to the result of an expression
}
