#version 300 es
// ARGS: -C
#version 300 es
// EXPECT: error: '#version' : a shader has only one
#extension all : enable
// EXPECT: error: extension 'all' can only be 'warn' or 'disable'
#extension GL_EXT_frag_depth : maybe
// EXPECT: error: 'maybe' is not an extension behaviour; write 'require', 'enable', 'warn' or 'disable'
#extension GL_XYZ_nothing : require
// EXPECT: error: '#extension' : extension not supported: GL_XYZ_nothing
#extension GL_XYZ_nothing : enable
// EXPECT: warning: '#extension' : extension not supported: GL_XYZ_nothing
#pragma debug(on
// EXPECT: error: '#pragma debug' takes '(on)' or '(off)'
#pragma STDGL invariant(all)
// EXPECT: error: '#pragma STDGL invariant(all)' cannot be used in a fragment shader
void main() {
#pragma optimize(off)
// EXPECT: error: '#pragma optimize' cannot be used in a function
}
