#version 310 es
// ARGS: -l es_library.comp
void main() {}
// EXPECT-ANYWHERE: error: an ESSL program has at most one shader of each stage
