#version 450
// ARGS: -V
// ARGS: -V --target-env vulkan1.3
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform sampler2D layers[2];
layout(binding = 2) uniform texture2D bare;
layout(binding = 3) uniform sampler nearest;
layout(location = 0) out vec4 color;
vec4 inner(sampler2D source) { return texture(source, vec2(0.5)); }
vec4 outer(sampler2D source) { return inner(source); }
vec4 joined(texture2D image, sampler how) { return textureLod(sampler2D(image, how), vec2(0.5), 0); }
void main() { color = outer(albedo) + outer(layers[0]) + outer(layers[1]) + joined(bare, nearest); }
// CHECK-COUNT-1: OpImageSampleImplicitLod
// CHECK-COUNT-4: OpFunctionParameter %_ptr_UniformConstant
