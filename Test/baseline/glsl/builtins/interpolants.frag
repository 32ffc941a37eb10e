#version 450
// ARGS: -V
#extension GL_AMD_shader_explicit_vertex_parameter : require
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) __explicitInterpAMD in uint id;
// CHECK: OpDecorate %id Flat
layout(location = 1) in vec4 tint;
layout(location = 0) out float value;
void main() {
    value = interpolateAtVertexAMD(id, 0u) + interpolateAtCentroid(nonuniformEXT(tint).y);
    // CHECK: InterpolateAtCentroid %tint
}
