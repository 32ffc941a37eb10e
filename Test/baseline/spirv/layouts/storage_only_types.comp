#version 450
// ARGS: -V --target-env vulkan1.1
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer B { float16_t half1; int16_t short1; };
void main() {
    half1 = float16_t(1.5);
    short1 = int16_t(int(float(half1)));
}
// CHECK: OpCapability StorageBuffer16BitAccess
// CHECK-NOT: OpCapability Float16
// CHECK-NOT: OpCapability Int16
