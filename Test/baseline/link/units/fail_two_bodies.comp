#version 450
// ARGS: -l library.comp
struct Pair { float a; float b; };
float sum(Pair p) { return 0.0; }
// EXPECT: error: function 'sum' has a body in two shaders
void main() {}
