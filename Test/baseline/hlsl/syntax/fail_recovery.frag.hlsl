// ARGS: -V -C --amb
// Each mistake is reported once, and the parse goes on.
float4 first() { float a = ; return a; }
// EXPECT: error: expected an expression
struct S { float x float y; };
// EXPECT: error: expected ';'
float4 main() : SV_Target {
    float b = 1.0q;
    // EXPECT: error: 'q' is not a suffix that this number can have
    int c = 'ab';
    // EXPECT: error: a character literal holds one character
    case 1: b = 2;
    // EXPECT: error: a 'case' or 'default' label must stand in a 'switch', outside any branch or loop
    if (b > ) { b = 1; } else { b = 2; }
    // EXPECT: error: expected an expression
    return b + c + missing + missing;
    // EXPECT: error: undeclared variable 'missing'
}
