// ARGS: -E -D
#warning take care
// EXPECT: warning: #warning take care
#if 1
#endif trailing
// EXPECT: warning: tokens after '#endif' are ignored
#define A 1
#define A 2
// EXPECT: warning: macro 'A' is redefined differently
#define GLUE(a, b) a ## b
A GLUE(+, -)
// EXPECT: warning: pasting gives '+-', which stays two tokens
// CHECK: 2 + -
