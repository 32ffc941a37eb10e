#version 450
layout(set = 100, binding = 70000) uniform Far { vec4 far; };
void main() { gl_Position = far; }
