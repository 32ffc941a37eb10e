#version 450
uniform Common { vec4 shift; };
in vec4 passed;
out vec4 colour;
void main() { colour = passed + shift; }
