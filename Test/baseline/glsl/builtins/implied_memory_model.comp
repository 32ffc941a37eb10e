#version 450
// ARGS: -V --target-env vulkan1.2
#extension GL_KHR_memory_scope_semantics : require
// Only Vulkan's memory model has this scope, and it marks accesses, not variables, as coherent.
layout(binding = 0) buffer Counts { coherent uint first, second; };
void main() { second = atomicLoad(first, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquire); }
// CHECK: OpMemoryModel Logical Vulkan
// CHECK: MakePointerAvailable
// CHECK-NOT: Coherent
