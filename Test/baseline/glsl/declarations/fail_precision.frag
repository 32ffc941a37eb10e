#version 310 es
// ARGS: -C
precision flat float;
// EXPECT: error: 'flat' is not 'lowp', 'mediump' or 'highp'
precision highp vec2;
// EXPECT: error: a default precision is for 'float', 'int' or an opaque type, not 'vec2'
precision lowp atomic_uint;
// EXPECT: error: an atomic counter can only be 'highp'
lowp bool b;
// EXPECT: error: 'bool' cannot have a precision qualifier
uniform sampler3D volume;
// EXPECT: error: 'sampler3D' needs a precision qualifier, or a 'precision' statement before it
void f() { precision highp float; float inner; }
float outer;
// EXPECT: error: 'float' needs a precision qualifier, or a 'precision' statement before it
