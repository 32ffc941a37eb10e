#version 450
// ARGS: -V --target-env vulkan1.2
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer B { devicecoherent uint flag; volatile uint counter; };
void main() { flag = counter; }
// CHECK: OpCapability VulkanMemoryModelDeviceScope
// CHECK: Volatile|MakePointerVisible|NonPrivatePointer
// CHECK-THEN: MakePointerAvailable|NonPrivatePointer %uint_1
// CHECK-NOT: Coherent
