#version 450
// ARGS: -V
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Out { ivec4 wide; ivec2 narrow; };
void main() {
    wide = ivec4(findMSB(1UL << 40), findLSB(3L << 35), bitCount(-1L), findMSB(-1L));
    // CHECK: OpConstantComposite %v4int %int_40 %int_35 %int_64 %int_n1
    narrow = ivec2(bitCount(int8_t(-1)), findMSB(-256s));
    // CHECK: OpConstantComposite %v2int %int_8 %int_7
}
