// ARGS: -V --amb -C
struct Light { float3 colour; float power() { return 1; } };
enum class Mode { Fast, Nice };
Texture2D albedo;
SamplerState smooth;
float shade(Light light, float3 normal) { return 1; }
float shade(float3 normal, float gloss, float scale) { return 1; }
template <typename T> T make(float seed) { return seed; }
float4 main(float2 uv : UV, float3 normal : NORMAL, float4x4 world : WORLD) : SV_Target {
    Light light;
    light.color;
    // EXPECT: error: 'Light' has no member named 'color'
    light.power;
    // EXPECT: error: 'power' is a function; call it with '()'
    albedo.sample(smooth, uv);
    // EXPECT: error: 'Texture2D<float4>' has no member named 'sample'
    albedo.Sample(uv);
    // EXPECT: error: no overload of 'Sample' takes (float2)
    albedo.Load(int2(uv));
    // EXPECT: error: no overload of 'Load' takes (int2)
    normalise(normal);
    // EXPECT: error: undeclared function 'normalise'
    mix(normal, normal, 0.5);
    // EXPECT: error: undeclared function 'mix'
    vec3 first;
    // EXPECT: error: undeclared type 'vec3'
    flaot3 second;
    // EXPECT: error: undeclared type 'flaot3'
    Mode::Fats;
    // EXPECT: error: 'Mode' has no variable named 'Fats'
    shade(normal, normal);
    // EXPECT: error: no overload of 'shade' takes (float3, float3)
    make(1);
    // EXPECT: error: no overload of 'make' takes (int)
    lerp(1, 2);
    // EXPECT: error: no overload of 'lerp' takes (int, int)
    world * normal.xyzz;
    // EXPECT: error: '*' does not apply to 'float4x4' and 'float4'
    float4(normal);
    // EXPECT: error: 'float4' takes 4 elements, not 3
    const float fixed = uv.x;
    fixed = 2;
    // EXPECT: error: cannot write to this: it is const
    uv = 0
    return 0;
    // EXPECT: error: expected ';'
}
