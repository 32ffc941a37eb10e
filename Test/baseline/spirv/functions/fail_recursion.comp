#version 450
// ARGS: -V
void second();
void first() { second(); }
void second() { first(); }
// EXPECT: error: 'second' calls 'first', which closes a cycle; shaders cannot recurse
void main() { first(); }
