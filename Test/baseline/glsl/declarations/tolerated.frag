#version 450
// ARGS: -V --target-env vulkan1.2 -Wpedantic
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_control_flow_attributes2 : require
layout(binding = 0) uniform mediump Sizes { ivec4 extent; }; // EXPECT: warning: 'precision' has no effect on a block
layout(binding = 1, rgba8) uniform sampler2D albedo; // EXPECT: warning: 'format' has no effect
layout(binding = 2) buffer Halves { layout(set = 3) float16_t stored; }; // EXPECT: warning: 'set' has no effect
layout(buffer_reference) buffer Cell { int value; } cell; // EXPECT: warning: the instance name 'cell'
layout(std140) struct Plain { float weight; }; // EXPECT: warning: 'layout' has no effect on a struct
layout(location = 0) in Stage { int count; } stage; // EXPECT: warning: 'count' is taken as 'flat'
layout(location = 0) out vec4 colour;
flat float level() { return 1.0; } // EXPECT: warning: 'flat' has no effect on a function's result
void main() {
    stored = float16_t(extent.x); // EXPECT: warning: this use of a 16-bit float requires
    colour = texture(albedo, vec2(stage.count)) * level();
    colour.x = gl_MatrixUseB; // EXPECT: warning: 'gl_MatrixUseB' requires extension
    colour.y = gl_MaxLights; // EXPECT: warning: 'gl_MaxLights' is not available
    colour.z = float(sparseTexelsResidentARB(extent.y)); // EXPECT: warning: requires extension GL_ARB_sparse_texture2
    colour.w = float(0.5Lf); // EXPECT: warning: must have the same case
    [[min_iterations(-1)]] for (int i = 0; i < 2; ++i) {} // EXPECT: warning: which are ignored
}
// CHECK-NOT: Rgba8
// CHECK-NOT: RelaxedPrecision
// CHECK-NOT: DescriptorSet 3
