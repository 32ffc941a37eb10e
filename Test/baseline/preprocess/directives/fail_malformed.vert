#version 450
// ARGS: -E
#nonsense
// EXPECT: error: unknown directive '#nonsense'
#define
// EXPECT: error: '#define' expects a macro name
#undef A B
// EXPECT: error: unexpected tokens after '#undef'
#extension GL_EXT_debug_printf enable
// EXPECT: error: expected '#extension NAME : BEHAVIOUR'
#version
// EXPECT: error: '#version' takes a number and an optional profile, as in '#version 450'
#ifdef
// EXPECT: error: '#ifdef' expects a macro name
#endif
#else
// EXPECT: error: '#else' without '#if'
#if 1
#else
#elif 1
// EXPECT: error: '#elif' after '#else'
#endif
a # b @ "open
// EXPECT: error: a preprocessor directive must be the first thing on its line
// EXPECT: error: unexpected character '@'
// EXPECT: error: missing closing quote
#error as asked
// EXPECT: error: #error as asked
#if 0
// EXPECT-ANYWHERE: error: missing '#endif'
