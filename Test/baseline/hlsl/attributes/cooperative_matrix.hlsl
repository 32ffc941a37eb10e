// ARGS: -spirv -T cs_6_0 -fspv-target-env=vulkan1.3 -fcgl
// VALIDATE-FROM: 2024
#include <vk/khr/cooperative_matrix.h>
RWStructuredBuffer<float> data;
groupshared float tile[256];
[numthreads(32, 1, 1)] void main() {
    using A = vk::khr::CooperativeMatrixA<float, vk::ScopeSubgroup, 16, 16>;
    using B = vk::khr::CooperativeMatrixB<float, vk::ScopeSubgroup, 16, 16>;
    using Sum = vk::khr::CooperativeMatrixAccumulator<float, vk::ScopeSubgroup, 16, 16>;
    A a = A::Load<vk::CooperativeMatrixLayoutRowMajorKHR>(data, 0, 16);
    Sum sum = vk::khr::cooperativeMatrixMultiplyAdd(a.negate(), B::Splat(A::GetLength()), Sum::Splat(0));
    sum.Store<vk::CooperativeMatrixLayoutRowMajorKHR>(vk::GetGroupSharedAddress(tile[0]), 16);
}
// CHECK: OpMemoryModel Logical Vulkan
// CHECK: OpCooperativeMatrixLoadKHR
// CHECK: OpCooperativeMatrixMulAddKHR
// CHECK: OpCooperativeMatrixStoreKHR
// CHECK: OpFNegate
