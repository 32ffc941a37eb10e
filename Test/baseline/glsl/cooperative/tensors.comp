#version 460
// ARGS: -V --target-env vulkan1.3
#extension GL_ARM_tensors : require
#extension GL_ARM_tensors_bfloat16 : require
#extension GL_ARM_tensors_float_e5m2 : require
#extension GL_ARM_tensors_float_e4m3 : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_float_e4m3 : require
layout(binding = 0) readonly uniform tensorARM<bfloat16_t, 2> source;
layout(binding = 1) writeonly uniform tensorARM<floate4m3_t, 1> target;
layout(binding = 2) uniform tensorARM<floate5m2_t, 1> measured;
void main() {
    bfloat16_t wide;
    tensorReadARM(source, uint[](0, tensorSizeARM(measured, 0)), wide, gl_TensorOperandsOutOfBoundsValueARM, bfloat16_t(0));
    floate4m3_t narrow;
    saturatedConvertEXT(narrow, wide);
    tensorWriteARM(target, uint[](0), narrow);
}
// CHECK: OpCapability TensorsARM
// CHECK: SaturatedToLargestFloat8NormalConversionEXT
// CHECK: OpTensorReadARM
// CHECK-THEN: OpTensorWriteARM
