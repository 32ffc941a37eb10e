// ARGS: -V -C --amb
#version 450
// EXPECT: error: '#version' is GLSL, and this file is read as HLSL
cbuffer C { float a : packoffset(d0); };
// EXPECT: error: a packing offset is written as 'c3' or 'c3.y'
Texture2D t : register(q0);
// EXPECT: error: 'q0' is no register or space
Texture2D u : register(t99999999999);
// EXPECT: error: a register's number must be from 0 to 67108863
in float direction;
// EXPECT: error: 'in' and 'out' apply only to parameters
unsigned float sign;
// EXPECT: error: 'signed' and 'unsigned' apply to integers, not to 'float'
void main() {
    cbuffer Inner { float b; }
    // EXPECT: error: a constant buffer cannot be declared inside a function or struct
    namespace inner {}
    // EXPECT: error: a namespace cannot be declared inside a function or struct
    break;
    // EXPECT: error: 'break' must be inside a loop or switch
    continue;
    // EXPECT: error: 'continue' must be inside a loop
}
struct Outer {
    void first() { operator int() { return 1; } }
    // EXPECT: error: expected a member function
    void second() { int nested() { return 1; } }
    // EXPECT: error: expected ';'
    void third() { template <class T> T nested() { return 1; } }
    // EXPECT: error: a template
};
