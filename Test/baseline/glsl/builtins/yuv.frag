#version 310 es
// ARGS: -V
#extension GL_EXT_YUV_target : require
precision highp float;
layout(location = 0) out ivec3 red601;
layout(location = 1) out ivec3 red709;
layout(location = 2) out ivec3 back;
layout(location = 3) out vec3 chosen;
void main() {
    red601 = ivec3(round(255.0 * rgb_2_yuv(vec3(1, 0, 0), itu_601)));
    // CHECK: OpConstantComposite %v3int %int_81 %int_90 %int_240
    red709 = ivec3(round(255.0 * rgb_2_yuv(vec3(1, 0, 0), itu_709)));
    // CHECK: OpConstantComposite %v3int %int_63 %int_102 %int_240
    back = ivec3(round(100.0 * yuv_2_rgb(rgb_2_yuv(vec3(0.2, 0.5, 0.7), itu_601_full_range), itu_601_full_range)));
    // CHECK: OpConstantComposite %v3int %int_20 %int_50 %int_70
    yuvCscStandardEXT standard = gl_FrontFacing ? itu_601 : itu_709;
    chosen = yuv_2_rgb(gl_FragCoord.xyz, standard);
}
