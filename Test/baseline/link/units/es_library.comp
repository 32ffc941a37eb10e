#version 310 es
void helper() {}
