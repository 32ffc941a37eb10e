#version 450
// ARGS: -V
#pragma use_vulkan_memory_model
void main() {}
// EXPECT: error: needs SPIR-V 1.3
