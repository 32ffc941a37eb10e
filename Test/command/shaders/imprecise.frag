#version 310 es
float withoutPrecision;
void main() {}
