#version 450
// ARGS: -V
struct A { mat4 a, b, c, d, e, f, g, h; };
struct B { A a, b, c, d, e, f, g, h; };
struct C { B a, b, c, d, e, f, g, h; };
struct D { C a, b, c, d, e, f, g, h; };
struct E { D a, b, c, d, e, f, g, h; };
struct F { E a, b, c, d; };
layout(binding = 0) buffer Data { F stored; };
void main() {
    F copy = stored;
    // EXPECT: error: 'F' has to be copied part by part
    stored.a.a.a.a.a.a = copy.b.b.b.b.b.b;
}
