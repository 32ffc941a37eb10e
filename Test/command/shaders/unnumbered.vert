#version 450
uniform First { vec4 first; };
uniform sampler2D heights;
uniform Common { vec4 shift; };
in vec4 position;
out vec4 other;
out vec4 passed;
void main() { other = passed = gl_Position = position + first + shift + texture(heights, vec2(0)); }
