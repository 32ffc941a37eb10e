#version 310
// EXPECT: error: '#version' : version 310 needs the profile 'es'
// ARGS: -C
