#version 450
// ARGS: -V --target-env vulkan1.2
#extension GL_EXT_shared_memory_block : require
layout(push_constant) uniform First { int a; };
layout(push_constant) uniform Second { int b; };
shared Block { int c; };
shared int d;
void main() {}
// EXPECT-ANYWHERE: error: a stage can have only one 'push_constant' block
// EXPECT-ANYWHERE: error: shared variables cannot be declared both inside and outside blocks
