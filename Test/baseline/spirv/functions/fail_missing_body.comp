#version 450
// ARGS: -V
void declared();
void main() { declared(); }
// EXPECT: error: 'declared' is called but has no body
