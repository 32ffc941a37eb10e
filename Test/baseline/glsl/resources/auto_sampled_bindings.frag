#version 450
// ARGS: -V --amb --auto-sampled-textures
uniform sampler removed;
uniform texture2D albedo;
// CHECK: OpDecorate %albedo Binding 0
layout(location = 0) out vec4 color;
void main() { color = texture(sampler2D(albedo, removed), vec2(0)); }
