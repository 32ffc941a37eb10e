// ARGS: -spirv -T lib_6_6 -fspv-target-env=vulkan1.2
// One intrinsic is an input that is plain, Flat or Volatile, as each stage needs it.
RWStructuredBuffer<uint> results;
uint lane() { return WaveGetLaneIndex(); }
[shader("vertex")] float4 place() : SV_Position { return lane(); }
[shader("pixel")] float4 shade() : SV_Target { return lane(); }
[shader("raygeneration")] void launch() { results[0] = lane(); }
[shader("compute")] [numthreads(1, 1, 1)] void count() { results[1] = lane(); }
// CHECK-COUNT-3: BuiltIn SubgroupLocalInvocationId
// CHECK-COUNT-1: Flat
// CHECK-COUNT-1: Volatile
