#version 450
// ARGS: -V
layout(binding = 0) uniform texture2D textures[2];
layout(binding = 1) uniform sampler smooth1;
layout(location = 0) out vec4 result;
int which = 0;
vec2 advance() { return vec2(++which); }
void main() { result = texture(sampler2D(textures[which], smooth1), which > 0 ? advance() : vec2(0)); }
// CHECK: OpLoad %int %which
// CHECK-THEN: OpLoad %int %which
// CHECK-THEN: OpFunctionCall
// CHECK-COUNT-3: OpLoad %int %which
// CHECK-THEN: OpSampledImage
