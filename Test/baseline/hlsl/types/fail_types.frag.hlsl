// ARGS: -V -C --amb
struct Forward;
struct Uneven { float a; int b; };
struct Base {};
Texture2D<Uneven> uneven;
// EXPECT: error: a texel is up to four numbers of one type, which 'Uneven' is not
StructuredBuffer<Texture2D> nested;
// EXPECT: error: 'StructuredBuffer' cannot hold 'Texture2D<float4>'
vector<float, 5> wide;
// EXPECT: error: this template argument must be from 1 to 4
FeedbackTexture2D<0> feedback;
// EXPECT: error: sampler feedback and work graphs are not supported on Vulkan
Forward incomplete;
// EXPECT: error: 'Forward' has no values here, being void or not yet defined
static float unsized[];
// EXPECT: error: 'unsized' needs an array size
static float grid[2][];
// EXPECT: error: there can be no array of 'float[]'
static float negative[-1];
// EXPECT: error: an array's size must be from 1 to 2147483647
static float fractional[1.5];
// EXPECT: error: an array's size must be an integer constant
struct Members { float open[]; int set = 1; float bits : 3; uint tooWide : 33; };
// EXPECT: error: a member cannot have the type 'float[]'
// EXPECT: error: only a static member can have an initializer
// EXPECT: error: a bit field is an integer scalar, at least 1 bit wide and no wider than its type
// EXPECT: error: a bit field is an integer scalar, at least 1 bit wide and no wider than its type
struct FromNumber : float {};
// EXPECT: error: 'float' is not a defined struct, so it cannot be a base
struct FromTwo : Base, Uneven {};
// EXPECT: error: a struct can have only one base besides interfaces
enum Real : float { Zero };
// EXPECT: error: an enum's type must be an integer, not 'float'
static_assert(sizeof(Uneven) == 4, "two words");
// EXPECT: error: static assertion failed: 'two words'
void main() {}
