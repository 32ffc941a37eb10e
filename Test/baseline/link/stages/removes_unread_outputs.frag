#version 450
// ARGS: -V --lto producer.vert
layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec2 colour;
void main() { colour = uv; }
// CHECK-COUNT-2: OpDecorate %uv Location 0
// CHECK-NOT: OpDecorate %normal Location
