#version 460
// ARGS: -V -R --amb --aml
struct Material { vec4 tint; sampler2D albedo; };
layout(location = 3) uniform float gain;
// EXPECT: warning: the 'location' of the uniform 'gain' is ignored
uniform Material material;
layout(binding = 2) uniform atomic_uint hits;
out vec4 color;
void main() { color = texture(material.albedo, vec2(atomicCounterIncrement(hits))) * material.tint * gain; }
// CHECK: OpMemberName %gl_DefaultUniformBlock 1 "material"
// CHECK: "material.albedo"
// CHECK: OpMemberName %gl_AtomicCounterBlock_2 0 "hits"
