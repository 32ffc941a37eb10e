#version 450
// ARGS: -V -Wpedantic
layout(binding = 0) writeonly buffer Data { int value; };
void main() { value = abs(value); }
// EXPECT: warning: reading 'value', which is 'writeonly'
