// ARGS: -E -D
#warning take care
#if 1
#endif trailing
#define A 1
#define A 2
#define GLUE(a, b) a ## b
A GLUE(+, -)
// CHECK: 2 + -
