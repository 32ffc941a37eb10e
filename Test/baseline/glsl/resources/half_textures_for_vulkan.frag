#version 450
// ARGS: -V
#extension GL_AMD_gpu_shader_half_float : require
#extension GL_AMD_gpu_shader_half_float_fetch : require
layout(binding = 0) uniform f16sampler2D source;
layout(binding = 1, rgba16f) uniform f16image2D target;
void main() {
    imageStore(target, ivec2(0), texture(source, vec2(0.5)));
    // CHECK-NOT: OpTypeImage %half
    // CHECK: OpImageSampleImplicitLod %v4float
    // CHECK-THEN: OpFConvert %v4half
    // CHECK-THEN: OpFConvert %v4float
    // CHECK-THEN: OpImageWrite
}
