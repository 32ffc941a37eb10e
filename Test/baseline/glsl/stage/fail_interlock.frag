#version 450
// ARGS: -C
#extension GL_ARB_fragment_shader_interlock : require
void main() {
    if (true) beginInvocationInterlockARB();
    // EXPECT: error: 'beginInvocationInterlockARB' can only be called in 'main', outside control flow and before any 'return'
}
// EXPECT-ANYWHERE: error: 'beginInvocationInterlockARB' needs an 'endInvocationInterlockARB' after it
