#version 450
// ARGS: -V
#extension GL_KHR_shader_subgroup_basic : require
layout(binding = 0) buffer B { uint size; };
void main() { size = gl_SubgroupSize; }
// EXPECT: error: capability GroupNonUniform needs SPIR-V 1.3, but the target is SPIR-V 1.0; choose another with --target-env
