// Wave and quad operations over four lanes, which lavapipe runs as one wave.
// ARGS: --target-env vulkan1.1
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count, lane;
groupshared int mailbox;
void put(int value) { if (lane == 2) outputs[count] = value; ++count; }

// INPUT: 2 3 5 7
[numthreads(4, 1, 1)] void main(uint index : SV_GroupIndex) {
    lane = index;
    const int own = inputs[index];
    put(WaveGetLaneIndex());                                   // OUTPUT: 2
    put(WaveActiveSum(own) * 1000 + WaveActiveProduct(own));   // OUTPUT: 17210
    put(WavePrefixSum(own) * 10 + WavePrefixProduct(own));     // OUTPUT: 56
    put(WaveActiveMin(own) * 10 + WaveActiveMax(own));         // OUTPUT: 27
    put(WaveActiveBitOr(own) * 10 + WaveActiveBitXor(own));    // OUTPUT: 73
    put(WaveActiveCountBits(own > 2) * 10 + WavePrefixCountBits(own > 2)); // OUTPUT: 31
    put(WaveActiveBallot(own != 3).x);                         // OUTPUT: 13
    put(WaveReadLaneFirst(own) * 10 + WaveReadLaneAt(own, 3)); // OUTPUT: 27
    put(dot(WaveActiveAllEqual(int2(own, inputs[0])), int2(10, 1))); // OUTPUT: 1
    put(WaveActiveAllEqual(own > 0) * 10 + WaveActiveAllEqual(own > 2)); // OUTPUT: 10
    put(QuadReadAcrossX(own) * 100 + QuadReadAcrossY(own) * 10 + QuadReadAcrossDiagonal(own)); // OUTPUT: 723
    put(QuadReadLaneAt(own, inputs[1]));                       // OUTPUT: 7
    put(QuadAny(own == 2) * 10 + QuadAll(own == 5));           // OUTPUT: 10
    if (index == 3)
        mailbox = own;
    Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);
    put(mailbox);                                              // OUTPUT: 7
}
