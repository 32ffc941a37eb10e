#version 450
// ARGS: -C
void a(int x, void);
// EXPECT: error: 'void' can only be the whole of a parameter list
void b(struct S { int i; } s);
// EXPECT: error: a struct cannot be defined as a parameter
sampler2D c();
// EXPECT: error: 'c' cannot return 'sampler2D'
int d(int x);
float d(int x);
// EXPECT: error: 'd' was declared with another return type
int d(out int x);
// EXPECT: error: 'd' was declared with another qualifier on a parameter
void e() {}
void e() {}
// EXPECT: error: 'e' already has a body
void f(int x, int x);
// EXPECT: error: 'x' : redefinition
void g(uniform int x, out sampler2D s);
// EXPECT: error: 'uniform' cannot be used on a parameter
// EXPECT: error: 'out' cannot be used on an opaque parameter
int h() {}
// EXPECT: error: 'h' never returns a value
void i(int x, ...);
// EXPECT: error: 'i' : only a 'spirv_instruction' can take '...'
int main(int x) {
// EXPECT: error: the entry point 'main' must take no parameters and return 'void'
// EXPECT: error: 'main' never returns a value
    void local();
    // EXPECT: error: 'local' : a function cannot be declared inside another
    return;
    // EXPECT: error: 'main' must return a value
}
void j() { return 1; }
// EXPECT: error: 'j' is 'void' and cannot return a value
