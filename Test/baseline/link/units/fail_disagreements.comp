#version 450
// ARGS: -V library.comp
layout(local_size_x = 8) in;
// EXPECT: error: two shaders declare different workgroup sizes
struct Pair { float a; float b; };
layout(binding = 1) buffer Data { Pair pair; } data;
// EXPECT: error: two shaders' declarations of 'Data' differ in the binding
shared float table[3];
// EXPECT: error: one shader indexes 'table' past the size that another declares
float scale = 3.0;
// EXPECT: error: two shaders' declarations of 'scale' differ in the initial value
int sum(Pair p);
// EXPECT: error: function 'sum' returns different types in two shaders
layout(binding = 2) uniform Loose { float offset; };
// EXPECT: error: 'offset' is a member of a block in one shader and something else in another
void main() {}
