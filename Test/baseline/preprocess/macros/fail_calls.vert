#version 450
// ARGS: -E
#define ADD(a, b) a + b
#define GLUE(a, b) a ## b
#define DANGLING a ##
ADD(1)
// EXPECT: error: macro 'ADD' takes 2 argument(s), not 1
ADD(1, 2, 3)
// EXPECT: error: macro 'ADD' takes 2 argument(s), not 3
GLUE(+, -)
// EXPECT: error: pasting gives '+-', which is not one token
DANGLING
// EXPECT: error: '##' cannot start or end the body of macro 'DANGLING'
ADD(1,
// EXPECT: error: the call of macro 'ADD' has no closing ')'
