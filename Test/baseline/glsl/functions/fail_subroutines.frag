#version 400
// ARGS: -C
subroutine vec4 Shade(vec2 position);
subroutine(Shade) vec4 other(int position) { return vec4(0); }
// EXPECT: error: 'Shade' has other parameters or another result than this function
subroutine(Missing) void unknown() {}
// EXPECT: error: 'Missing' is not a subroutine type
uniform Shade unmarked;
// EXPECT: error: 'subroutine' cannot be used on this variable
