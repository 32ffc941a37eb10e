// ARGS: -V -C -HV 2018
#define FOUR(m, x) m(x##0), m(x##1), m(x##2), m(x##3)
#define SELF(x) x
#define TYPED(x) int x
#define N4(x) FOUR(SELF, x)
#define N16(x) N4(x##0), N4(x##1), N4(x##2), N4(x##3)
#define N64(x) N16(x##0), N16(x##1), N16(x##2), N16(x##3)
#define N256(x) N64(x##0), N64(x##1), N64(x##2), N64(x##3)
#define N1K(x) N256(x##0), N256(x##1), N256(x##2), N256(x##3)
#define N4K(x) N1K(x##0), N1K(x##1), N1K(x##2), N1K(x##3)
struct Wide { int N4K(a), N4K(b), N4K(c), N4K(d); };
// EXPECT: error: a struct or block can have at most 16383 members
#define P4(x) FOUR(TYPED, x)
#define P16(x) P4(x##0), P4(x##1), P4(x##2), P4(x##3)
#define P64(x) P16(x##0), P16(x##1), P16(x##2), P16(x##3)
void crowded(P64(a), P64(b), P64(c), P64(d)) {}
// EXPECT: error: a function can have at most 254 parameters
void main() {}
