// ARGS: -spirv -T cs_6_2 -fspv-target-env=vulkan1.2 -Gis -denorm ftz -fspv-enable-maximal-reconvergence -fspv-use-vulkan-memory-model -O0
// VALIDATE-FROM: 2024
RWStructuredBuffer<float> data;
[numthreads(1, 1, 1)] void main() { data[0] = data[1] * data[2] + data[3]; }
// CHECK: OpMemoryModel Logical Vulkan
// CHECK: DenormFlushToZero 32
// CHECK: MaximallyReconvergesKHR
// CHECK-COUNT-2: NoContraction
