#version 450
// ARGS: -V --target-env vulkan1.2
#extension GL_EXT_control_flow_attributes2 : require
#extension GL_EXT_function_control_attributes : require
layout(binding = 0) buffer Data { int n; };
[[noinline]] void bump() { n++; }
// CHECK: OpFunction %void DontInline
void main() {
    [[unroll]] [[peel_count(2)]] for (int i = 0; i < 4; ++i) bump();
    // CHECK: Unroll|PeelCount 2
    [[flatten]] if (n > 1) bump();
    // CHECK: Flatten
    [[unroll]] if (n > 2) bump();
    // EXPECT: warning: the attribute 'unroll' has no meaning here
    while (bool goesOn = n < 9) bump();
}
