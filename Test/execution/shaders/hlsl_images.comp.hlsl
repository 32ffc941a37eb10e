[[vk::binding(1)]] RWStructuredBuffer<uint> outputs;
[[vk::binding(5)]] RWTexture2D<uint> integers;
[[vk::binding(6)]] RWTexture2D<float4> colors;
void count(RWTexture2D<uint> tally, uint x, out uint before) { InterlockedAdd(tally[uint2(x, 0)], 5, before); }
[numthreads(1, 1, 1)] void main() {
    integers[uint2(0, 0)] = 7;
    integers[uint2(0, 0)] *= 3;
    outputs[0] = integers[uint2(1, 0)]++;
    count(integers, 1, outputs[1]);
    InterlockedCompareExchange(integers[uint2(2, 0)], 0, 8, outputs[2]);
    colors[uint2(0, 0)] = float4(1, 2, 3, 4);
    colors[uint2(1, 0)] = colors.Load(int2(0, 0)).wzyx;
    colors[uint2(1, 0)].zx += float2(10, 20);
}
// OUTPUT: 0 1 0
// INTEGERS: 21 6 8 0
// COLORS: 1. 2. 3. 4.  24. 3. 12. 1.
