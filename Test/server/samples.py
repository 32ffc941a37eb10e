"""One shader in each language, with the same names in both."""

GLSL_HEADER = """#ifndef LIGHT_H
#define LIGHT_H
#define SQUARE(x) ((x) * (x))
#define DIMMED(x) (SQUARE(x) * dimming)
const float dimming = 1.0 / 4.0;

struct Light {
    vec3 color; // Linear.
    float reach;
};

// How much of a light arrives.
// It falls off with the distance.
float falloff(Light light, float away) { return light.reach / SQUARE(away); }
float falloff(float away) { return 1.0 / away; }
#endif
"""
GLSL = """#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.h"
layout(set = 1, binding = 2) uniform Scene {
    float exposure;
    vec3 eye;
    Light sun;
} scene;
layout(set = 0, binding = 3) uniform sampler2D albedo;
layout(location = 4) in vec2 uv;
layout(location = 0) out vec4 result;
vec3 shade(vec3 base);
void main() {
    vec4 texel = texture(albedo, uv);
    {
        float inner = DIMMED(uv.x);
        texel *= inner;
    }
#if 0
    texel = shade(skipped);
#endif
    result = vec4(shade(texel.rgb) * falloff(scene.sun, gl_FragCoord.z), 1.0);
}
vec3 shade(vec3 base) { return base * scene.sun.color * falloff(scene.exposure); }
"""

HLSL_HEADER = GLSL_HEADER.replace("vec3", "float3").replace("const float", "static const float")
HLSL = """#include "light.h"
cbuffer Scene : register(b2, space1) {
    float exposure;
    float3 eye;
    Light sun;
};
Texture2D<float4> albedo : register(t3);
SamplerState smooth : register(s4);
float3 shade(float3 base);
float4 main(float2 uv : TEXCOORD0, float4 place : SV_Position) : SV_Target {
    float4 texel = albedo.Sample(smooth, uv);
    {
        float inner = DIMMED(uv.x);
        texel *= inner;
    }
#if 0
    texel = shade(skipped);
#endif
    return float4(shade(texel.rgb) * falloff(sun, saturate(place.z)), 1.0);
}
float3 shade(float3 base) { return base * sun.color * falloff(exposure); }
"""

TEMPLATES = """namespace math {
enum class Mode { Fast, Exact };
template <typename T> T twice(T value) { return value + value; }
template <typename T, int N> struct Stack {
    T items[N];
    T top() { return items[N - 1]; }
};
}
struct Base { float weight; };
struct Particle : Base {
    float3 velocity;
    float energy() { return weight * dot(velocity, velocity); }
};
RWStructuredBuffer<Particle> particles;
[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    math::Stack<float, 2> stack = {1, 2};
    math::Mode mode = math::Mode::Exact;
    Particle one = particles[id.x];
    particles[id.x].weight = math::twice(stack.top()) + one.energy() + (int)mode;
}
"""

# The shader's name, its text, its header's and the flags.
DIALECTS = {
    "glsl": ("lit.frag", GLSL, GLSL_HEADER, "glslc"),
    "hlsl": ("lit.frag.hlsl", HLSL, HLSL_HEADER, "glslangValidator -V -D -e main"),
    "dxc": ("lit.hlsl", HLSL, HLSL_HEADER, "-spirv -T ps_6_0"),
}
