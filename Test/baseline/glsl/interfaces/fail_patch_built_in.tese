#version 450
// ARGS: -C
in gl_PerVertex { patch vec4 gl_Position; } gl_in[];
// EXPECT: error: 'patch' cannot be used on a per-vertex built-in
