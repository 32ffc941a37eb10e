#version 450
// ARGS: -l
void main() {}
// EXPECT-ANYWHERE: error: a geometry shader must declare its input primitive
// EXPECT-ANYWHERE: error: a geometry shader must declare its output primitive
// EXPECT-ANYWHERE: error: a geometry shader must declare 'max_vertices'
