#version 450
// ARGS: -V -O
// Each input that names a sample makes the shader run for each sample, which moves gl_FragCoord.
layout(location = 0) sample in float perSample;
layout(location = 1) in Block { sample float member; } block;
layout(location = 2) centroid in float unread;
layout(location = 0) out vec4 colour;
void main() {
    gl_SampleID;
    gl_SamplePosition;
    colour = gl_FragCoord;
}
// CHECK: OpCapability SampleRateShading
// CHECK: {{OpEntryPoint .* %perSample}}
// CHECK: {{OpEntryPoint .* %block}}
// CHECK: {{OpEntryPoint .* %gl_SampleID}}
// CHECK: {{OpEntryPoint .* %gl_SamplePosition}}
// CHECK-NOT: %unread
