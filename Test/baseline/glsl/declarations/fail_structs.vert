#version 300 es
// ARGS: -C
struct A { void v; };
// EXPECT: error: the member 'v' cannot be 'void'
struct B { int i; float i; };
// EXPECT: error: there is already a member 'i'
struct C { struct D { int i; } d; };
// EXPECT: error: a struct cannot be defined inside a struct or a block
struct E {};
// EXPECT: error: a struct or a block needs at least one member
struct { int i; } anonymous;
struct F { in int i; };
// EXPECT: error: 'in' cannot be used on a member of a struct
struct G { int open[]; };
// EXPECT: error: 'open' needs an array size
