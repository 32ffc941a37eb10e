#version 310 es
// ARGS: -E
#define HAS defined
#if (1
// EXPECT: error: expected ')' in preprocessor expression
#endif
#if 1 / 0
// EXPECT: error: division by zero in preprocessor expression
#endif
#if 1.5
// EXPECT: error: expected an integer in preprocessor expression
#endif
#if UNKNOWN || 1
// EXPECT: error: 'UNKNOWN' is not defined, which ESSL does not take as 0
#endif
#if 1 || UNKNOWN
#endif
#if HAS A
// EXPECT: error: 'defined' cannot come out of a macro
#endif
#if 09 + 4294967296
// EXPECT: error: '9' is not a digit in base 8
#endif
0x 4294967296 4294967296ul
// EXPECT: error: malformed number '0x'
// EXPECT: error: '4294967296' does not fit in 32 bits
