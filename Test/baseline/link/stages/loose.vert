#version 450
uniform vec4 offset;
uniform float both;
void main() { gl_Position = offset * both; }
