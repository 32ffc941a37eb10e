#version 460
// ARGS: -V --target-env vulkan1.2 -O
// Inlining puts a branch between the constructor and the instruction that takes it.
#extension GL_EXT_spirv_intrinsics : require
layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler smoothly;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
spirv_instruction(id = 87) vec4 sampleImplicitLod(sampler2D, vec2);
vec2 inside(vec2 point) {
    if (point.x > 1)
        discard;
    return point;
}
void main() { colour = sampleImplicitLod(sampler2D(image, smoothly), inside(uv)); }
// CHECK: OpKill
// CHECK-THEN: OpSampledImage
// CHECK-THEN: OpImageSampleImplicitLod
