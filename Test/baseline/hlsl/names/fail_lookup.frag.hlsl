// ARGS: -V -C --amb
namespace space { static const int known = 1; }
struct S { float x; float x; static float get() { return x + this.x; } void declared(int a); };
// EXPECT: error: 'x' : redefinition
// EXPECT: error: 'x' is a member and needs an object
// EXPECT: error: 'this' exists only in a member function that is not static
void S::declared(float a) {}
// EXPECT: error: no declaration of 'declared' has these parameters
float S::absent = 1;
// EXPECT: error: 'S' has no static variable named 'absent'
int twice() { return 1; }
int twice() { return 2; }
// EXPECT: error: 'twice' : redefinition
int differs();
float differs() { return 1; }
// EXPECT: error: this declaration of 'differs' disagrees with the earlier one
static float brightness;
float16_t narrow;
// EXPECT: error: 'float16_t' needs --hlsl-enable-16bit-types
Unknown thing;
// EXPECT: error: undeclared type 'Unknown'
float4 main() : SV_Target {
    S s;
    s.y = space::unknown;
    // EXPECT: error: 'S' has no member named 'y'
    // EXPECT: error: 'space' has no variable named 'unknown'
    s.x = brigthness;
    // EXPECT: error: undeclared variable 'brigthness'
    s.x = twice;
    // EXPECT: error: 'twice' is a function; call it with '()'
    s.x = space;
    // EXPECT: error: 'space' is not a value
    s.x = float::size;
    // EXPECT: error: 'float' has no members to name with '::'
    return s.x();
    // EXPECT: error: a value of type 'float' cannot be called
}
