#version 450
// ARGS: -C -V
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_function_control_attributes : require
[[inline]] void f();
[[noinline]] void f() {}
// EXPECT: error: a function cannot be both 'inline' and 'noinline'
void main() {
    [[unroll(2)]] while (true) {}
    // EXPECT: error: the attribute 'unroll' takes no arguments
    [[dependency_length(0)]] while (true) {}
    // EXPECT: error: the attribute 'dependency_length' takes a positive integer constant
}
