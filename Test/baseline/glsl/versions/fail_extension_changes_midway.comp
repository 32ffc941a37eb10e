#version 450
// What a word or a call meant before an '#extension' does not carry over.
// ARGS: -V --target-env vulkan1.1
layout(binding = 0) buffer Data { uint result; };

void before() {
    uint i64vec2 = 1u;
    result = i64vec2 + i64vec2;
}

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : enable
#extension GL_KHR_shader_subgroup_arithmetic : enable
void enabled() {
    i64vec2 pair = i64vec2(result);
    result = subgroupAdd(result) + subgroupAdd(uint(pair.x));
}

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : disable
#extension GL_KHR_shader_subgroup_arithmetic : disable
void disabled() {
    i64vec2 pair;
    // EXPECT: error: 'i64vec2'
    result = subgroupAdd(result);
    // EXPECT: error: 'subgroupAdd'
}

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : warn
void main() {
    i64vec2 first;
    // EXPECT: warning: 'i64vec2'
    i64vec2 second;
    // EXPECT: warning: 'i64vec2'
}
