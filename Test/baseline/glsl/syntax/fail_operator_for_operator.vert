#version 450
// ARGS: -C
struct S { int i; } ) ;
// EXPECT: error: syntax error, unexpected ')', expected a name
void main() { int a[2] ! }
// EXPECT: error: syntax error, unexpected '!', expected ';' or ','
