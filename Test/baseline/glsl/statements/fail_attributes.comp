#version 450
// ARGS: -C -V
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_function_control_attributes : require
[[inline]] void f();
[[noinline]] void f() {}
// EXPECT: error: a function cannot be both 'inline' and 'noinline'
void main() {
    [[unroll(2)]] while (true) {}
    // EXPECT: warning: the attribute 'unroll' takes no arguments
    [[dependency_length(0)]] while (true) {}
    // EXPECT: error: 'dependency_length' must be positive
}
