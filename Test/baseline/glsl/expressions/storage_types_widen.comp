#version 450
// ARGS: -V --target-env vulkan1.2
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_int32 : require
layout(binding = 0) buffer Data { float16_t halves[2]; uint16_t count; float total; int whole; };
float fetch() { return halves[0]; }
void main() {
    total = fetch();
    whole = count;
    halves[1] = float16_t(0);
    halves[0] = float16_t(whole);
}
// CHECK-NOT: OpCapability Float16
// CHECK-NOT: OpCapability Int16
