#version 450
// ARGS: -C
void main() {
// EXPECT-ANYWHERE: error: unexpected end of file
