#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

layout(push_constant) uniform Settings {
    vec3 top;
    vec3 bottom;
} settings;

void main() {
    colour = vec4(mix(settings.top, settings.bottom, smoothstep(0.0, 1.0, uv.y)), 1.0);
}
