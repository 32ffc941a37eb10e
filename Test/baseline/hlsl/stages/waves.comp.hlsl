// ARGS: -V --amb --target-env vulkan1.1
RWStructuredBuffer<float2> data;
groupshared uint64_t total;
void add(inout uint64_t sum, uint amount) { InterlockedAdd(sum, amount); }
[numthreads(32, 1, 1)] void main() {
    const uint lane = WaveGetLaneIndex();
    data[lane] = WavePrefixSum(data[lane]) + WaveActiveMax(lane) + QuadReadAcrossY(data[0]) + WaveActiveAllEqual(data[1]);
    add(total, WavePrefixCountBits(lane > 3));
    GroupMemoryBarrierWithGroupSync();
}
// CHECK: OpGroupNonUniformFAdd %v2float %uint_3 ExclusiveScan
// CHECK: OpGroupNonUniformUMax %uint %uint_3 Reduce
// CHECK: {{OpGroupNonUniformQuadSwap .* %uint_1}}
// CHECK-COUNT-2: OpGroupNonUniformAllEqual
// CHECK: OpAtomicIAdd %ulong %total
// CHECK: OpControlBarrier %uint_2 %uint_2 %uint_264
