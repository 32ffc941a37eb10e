#version 110
// ARGS:
#define NAME(x) #x
// EXPECT: error: this language version has no '#' operator
void main() {}
