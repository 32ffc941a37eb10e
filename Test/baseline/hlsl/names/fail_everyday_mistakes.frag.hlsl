// ARGS: -V --amb -C
struct Light { float3 colour; float power() { return 1; } };
enum class Mode { Fast, Nice };
Texture2D albedo;
SamplerState smooth;
float shade(Light light, float3 normal) { return 1; } // EXPECT: note: this 'shade' takes 'Light' as argument 1, not 'float3'
float shade(float3 normal, float gloss, float scale) { return 1; } // EXPECT: note: 'shade' takes 3 arguments, not 2
template <typename T> T make(float seed) { return seed; } // EXPECT: note: cannot be deduced
float4 main(float2 uv : UV, float3 normal : NORMAL, float4x4 world : WORLD) : SV_Target {
    Light light;
    light.color;
    // EXPECT: error: 'Light' has no member named 'color'
    // EXPECT: note: did you mean 'colour'?
    light.power;
    // EXPECT: error: 'power' is a function; call it with '()'
    albedo.sample(smooth, uv);
    // EXPECT: error: 'Texture2D<float4>' has no member named 'sample'
    // EXPECT: note: did you mean 'Sample'?
    albedo.Sample(uv);
    // EXPECT: error: no overload of 'Sample' takes (float2)
    // EXPECT: note: 'Sample' takes at least 2 arguments, not 1
    albedo.Load(int2(uv));
    // EXPECT: error: no overload of 'Load' takes (int2)
    // EXPECT: note: the nearest overload takes 'int3' as argument 1, not 'int2'
    normalise(normal);
    // EXPECT: error: undeclared function 'normalise'
    // EXPECT: note: did you mean 'normalize'?
    mix(normal, normal, 0.5);
    // EXPECT: error: undeclared function 'mix'
    // EXPECT: note: GLSL's 'mix' is 'lerp' in HLSL
    vec3 first;
    // EXPECT: error: undeclared type 'vec3'
    // EXPECT: note: GLSL's 'vec3' is 'float3' in HLSL
    flaot3 second;
    // EXPECT: error: undeclared type 'flaot3'
    // EXPECT: note: did you mean 'float3'?
    Mode::Fats;
    // EXPECT: error: 'Mode' has no variable named 'Fats'
    // EXPECT: note: did you mean 'Fast'?
    shade(normal, normal);
    // EXPECT: error: no overload of 'shade' takes (float3, float3)
    make(1);
    // EXPECT: error: no overload of 'make' takes (int)
    lerp(1, 2);
    // EXPECT: error: no overload of 'lerp' takes (int, int)
    // EXPECT: note: 'lerp' takes 3 arguments, not 2
    world * normal.xyzz;
    // EXPECT: error: '*' does not apply to 'float4x4' and 'float4'
    // EXPECT: note: the matrix product is mul()
    float4(normal);
    // EXPECT: error: 'float4' takes 4 elements, not 3
    const float fixed = uv.x; // EXPECT: note: 'fixed' was declared here
    fixed = 2;
    // EXPECT: error: cannot write to this: it is const
    uv = 0 // EXPECT: note: the ';' is probably missing after this
    return 0;
    // EXPECT: error: expected ';'
}
