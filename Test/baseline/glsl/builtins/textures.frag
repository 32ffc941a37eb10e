#version 450
// ARGS: -V
layout(binding = 0) uniform sampler2DShadow shadow;
layout(binding = 1) uniform sampler2DArray layers;
layout(binding = 2, r32ui) uniform uimage2D counts;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;
void main() {
    color = textureGatherOffset(layers, p.xyz, ivec2(1), 2) * textureProjLod(shadow, p, 1);
    // CHECK: OpImageGather {{.*}} %int_2 ConstOffset
    // CHECK: OpImageSampleProjDrefExplicitLod
    color.x = imageAtomicMax(counts, ivec2(p), 3) + interpolateAtCentroid(p.yx).x;
    // CHECK: OpAtomicUMax
    // CHECK: OpExtInst %v4float {{.*}} InterpolateAtCentroid %p
}
