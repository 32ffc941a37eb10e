#version 450
// ARGS: -V
void mane() {}
// EXPECT-ANYWHERE: error: the entry point 'main' is not defined
