#version 450
// ARGS: -V --amb --stb 20 --stb 100 1 --ssb frag 10 --ssb vert 90 --sbb 50 --rsb frag 3
layout(binding = 2) uniform texture2D placed;
layout(set = 1, binding = 2) uniform texture2D inSetOne;
uniform sampler filtering;
buffer Data { vec4 v; } data;
void main() { data.v = texture(sampler2D(placed, filtering), vec2(0)) + texture(sampler2D(inSetOne, filtering), vec2(0)); }
// CHECK: %placed Binding 22
// CHECK: %placed DescriptorSet 3
// CHECK: %inSetOne Binding 102
// CHECK: %filtering Binding 10
// CHECK: %data Binding 50
