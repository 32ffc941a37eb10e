#version 450
// ARGS: -V -O
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 81) float component(vec4 vector, spirv_literal int index);
spirv_instruction(id = 62) void store(spirv_by_reference float pointer, float value);
layout(binding = 0) buffer Data { vec4 vector; float result; };
void main() {
    float local;
    store(local, component(vector, 3));
    result = local;
}
// CHECK: {{OpCompositeExtract %float %\d+ 3}}
// CHECK: %local = OpVariable
