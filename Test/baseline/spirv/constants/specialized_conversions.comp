#version 450
// ARGS: -V
// ARGS: -V --target-env vulkan1.3
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(constant_id = 0) const uint16_t Small = 3us;
layout(local_size_x_id = 1) in;
const int Wide = int(Small) + int(gl_WorkGroupSize.x);
shared float scratch[ivec2(Wide, 1) == ivec2(4, 1) ? Wide : 8];
void main() { scratch[0] = 1.0; }
// CHECK: SpecId 1
// CHECK: OpSpecConstantOp %int Select
// CHECK-NOT: Bitcast
