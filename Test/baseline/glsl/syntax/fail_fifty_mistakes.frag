#version 450
// Fifty independent, everyday mistakes give fifty errors, and advice where there is any to give.
// ARGS: -V -C
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Params { mat4 model; float roughness; } params;
struct Light { vec3 position; float radius; };
float shade(Light light, vec3 n) { return 1.0; }
// EXPECT: note: candidate: shade(Light, vec3), which takes 2 arguments
uniform float time;
// EXPECT: error: a uniform that is not opaque must be in a block
// EXPECT: note: write 'layout(binding = N) uniform Name
layout(locaton = 1) in vec3 normal;
// EXPECT: error: 'locaton' is not a layout qualifier
// EXPECT: note: did you mean 'location'?
layout(location = 0) in vec3 other;
// EXPECT: error: overlaps another variable at location 0
in vec3 tangent;
// EXPECT: error: needs the layout qualifier 'location'
// EXPECT: note: begin the declaration with 'layout(location = N)'
uniform sampler2D unbound;
// EXPECT: error: needs the layout qualifier 'binding'
layout(location = 5) in int id;
// EXPECT: error: 'id' must be 'flat'
const float Pi;
// EXPECT: error: the constant 'Pi' needs an initializer
struct Twice { int a; float a; };
// EXPECT: error: there is already a member 'a'
float sizes[-1];
// EXPECT: error: the size of an array must be a positive
float nothing() {}
// EXPECT: error: 'nothing' never returns a value
void something() { return 1; }
// EXPECT: error: cannot return a value
float broken(float x { return x; }
// EXPECT: error: syntax error, unexpected '{'
void main() {
    colour = vec4(1);
    // EXPECT: error: 'colour' : undeclared identifier
    // EXPECT: note: did you mean 'color'?
    color = textur(albedo, uv);
    // EXPECT: error: 'textur' : no such function
    // EXPECT: note: did you mean 'texture'?
    color = texture2D(albedo, uv);
    // EXPECT: error: 'texture2D' has no constructor
    // EXPECT: note: for Vulkan, use 'texture(sampler, coordinate)'
    color = texture(albedo, vec3(uv, 1));
    // EXPECT: error: no overload of 'texture' takes (sampler2D, vec3)
    // EXPECT: note: candidate: texture(sampler2D, vec2), but argument 2 is 'vec3'
    float r = params.roughnes;
    // EXPECT: error: 'Params' has no member named 'roughnes'
    // EXPECT: note: did you mean 'roughness'?
    Ligth lamp;
    // EXPECT: error: 'Ligth' is not a type
    // EXPECT: note: did you mean 'Light'?
    float3 p = float3(1, 2, 3);
    // EXPECT: error: 'float3' is not a type
    // EXPECT: note: in GLSL, write 'vec3'
    float a = lerp(0.0, 1.0, 0.5);
    // EXPECT: error: 'lerp' : no such function
    // EXPECT: note: in GLSL, write 'mix'
    float b = shade(uv);
    // EXPECT: error: no overload of 'shade' takes (vec2)
    float c = mix(uv, 1.0);
    // EXPECT: error: no overload of 'mix'
    // EXPECT: note: 'mix' takes 3 arguments
    vec3 d = color;
    // EXPECT: error: cannot convert from 'vec4' to 'vec3'
    // EXPECT: note: to convert it, write 'vec3(...)'
    int i = 1.0;
    // EXPECT: error: cannot convert from 'float' to 'int'
    // EXPECT: note: to convert it, write 'int(...)'
    float a = 2.0;
    // EXPECT: error: 'a' : redefinition
    uv.x = 1.0;
    // EXPECT: error: cannot assign to 'uv', which is a shader input
    gl_FragColor = color;
    // EXPECT: error: 'gl_FragColor' is not available
    // EXPECT: note: for Vulkan, use 'layout(location = 0) out vec4 color;'
    float e = gl_FragCord.x;
    // EXPECT: error: undeclared identifier
    // EXPECT: note: did you mean 'gl_FragCoord'?
    float16_t h;
    // EXPECT: error: 'float16_t' requires extension
    // EXPECT: note: add '#extension GL_EXT_shader_explicit_arithmetic_types : require'
    float f = 1.0 % 2.0;
    // EXPECT: error: '%' does not apply
    // EXPECT: note: write 'mod(a, b)'
    if (i) {}
    // EXPECT: error: a condition must be a scalar 'bool'
    // EXPECT: note: compare it, as in 'x != 0'
    float g = later(1.0);
    // EXPECT: error: 'later' : no such function
    // EXPECT: note: a function must be declared above its first call
    float k = roughness;
    // EXPECT: error: undeclared identifier
    // EXPECT: note: did you mean 'params.roughness'?
    vec3 m = params.model * d;
    // EXPECT: error: '*' does not apply to 'mat4' and 'vec3'
    // EXPECT: note: this matrix multiplies a vector of 4 components
    bool all = anyInvocation(true);
    // EXPECT: error: 'anyInvocation' requires #version 460
    // EXPECT: note: make '#version 460' the first line
    float sample = 1.0;
    // EXPECT: error: unexpected 'sample', expected a name
    // EXPECT: note: 'sample' is a keyword
    vec4 w = vec4(d);
    // EXPECT: error: too few components to construct 'vec4': 3 of 4
    vec2 x = vec2(1, 2, 3);
    // EXPECT: error: too many arguments to construct 'vec2'
    if (d < d) {}
    // EXPECT: error: '<' does not apply to 'vec3' and 'vec3'
    // EXPECT: note: write 'lessThan(a, b)'
    while (lessThan(d, d)) {}
    // EXPECT: error: not 'bvec3'
    // EXPECT: note: write 'any(...)' or 'all(...)'
    float s = 1.0 float t;
    // EXPECT: error: unexpected 'float', expected ';' or ','
    // EXPECT: note: a ';' may be missing after this
    shade(d;
    // EXPECT: error: unexpected ';', expected ')' or ','
    float y = uv.z;
    // EXPECT: error: it selects a component that does not exist
    color.xx = uv;
    // EXPECT: error: a swizzle that repeats a component
    d[3] = 0.0;
    // EXPECT: error: index 3 is out of range for 'vec3'
    d[0.5] = 0.0;
    // EXPECT: error: an index must be a scalar integer
    break;
    // EXPECT: error: 'break' can only be used in a loop or a 'switch'
    params.roughness = 1.0;
    // EXPECT: error: which is a uniform
    for (int n = 0; n < 4; n++ { color *= 2.0; }
    // EXPECT: error: syntax error, unexpected '{'
    switch (r) { default: break; }
    // EXPECT: error: 'switch' needs a scalar integer
}
float later(float x) { return x; }
