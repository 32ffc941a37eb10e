#version 450
// ARGS: -V
struct Material { sampler2D albedo; sampler2D layers[2]; };
layout(binding = 4) uniform Material material;
layout(location = 0) flat in int layer;
layout(location = 0) out vec4 color;
void main() { color = texture(material.albedo, vec2(0)) * texture(material.layers[layer], vec2(0)); }
// CHECK: OpDecorate %material_albedo Binding 4
// CHECK: OpDecorate %material_layers Binding 5
