#version 451
// EXPECT: error: '#version' : there is no version 451
// ARGS: -C
