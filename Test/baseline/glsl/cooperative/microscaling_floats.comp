#version 460
// ARGS: -V --target-env vulkan1.3
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_e2m3 : require
#extension GL_EXT_float_e3m2 : require
#extension GL_EXT_float_ue8m0 : require
#extension GL_EXT_float_mxint8 : require
layout(binding = 0) buffer B { uint8_t bits; floatue8m0_t scale; floatmxint8_t fraction; float result; };
void main() {
    floate2m1_t nibble = unpackFloat2xfe2m1EXT(bits).y;
    result = float(nibble) * float(scale) + float(fraction) + float(bitcastExtractfe2m3EXT(bits, 2)) +
             float(bitcastExtractfe3m2EXT(bits, 0));
}
// CHECK: OpCapability Float4EXT
// CHECK: OpCapability Float6EXT
// CHECK: OpCapability MXInt8EXT
// CHECK-COUNT-2: OpBitcastExtractEXT
