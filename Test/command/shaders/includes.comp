#version 450
#extension GL_GOOGLE_include_directive : enable
#include <empty.h>
void main() {}
