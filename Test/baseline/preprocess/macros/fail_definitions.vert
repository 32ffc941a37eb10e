#version 450
// ARGS: -E
#define GL_MINE 1
// EXPECT: error: 'GL_MINE' is reserved and cannot be defined or undefined
#define defined
// EXPECT: error: 'defined' is reserved and cannot be defined or undefined
#define TWO__BARS
// EXPECT: warning: names that contain '__', such as 'TWO__BARS', are reserved
#define F(a, a)
// EXPECT: error: macro parameter 'a' is named twice
#define G(a b)
// EXPECT: error: malformed list of macro parameters
#define SAME (1 + 2)
#define SAME  (1  + 2)
#define SAME (1+2)
// EXPECT: error: macro 'SAME' is redefined differently
#define H(a) ###a
// EXPECT: error: '###' is neither '##' nor '#'
