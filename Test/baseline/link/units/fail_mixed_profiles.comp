#version 450
// ARGS: -l es_library.comp
void main() {}
// EXPECT-ANYWHERE: error: ESSL and desktop GLSL shaders cannot be linked together
