// ARGS: -spirv -T cs_6_0
// A loop that never ends goes if it does nothing, and stays if it has an effect or waits for another thread.
RWStructuredBuffer<uint> data;
groupshared uint flag;
[numthreads(8, 1, 1)] void main(uint id : SV_GroupIndex) {
    flag = id;
    if (id == 0)
        for (uint i = 0;; ++i) {}
    if (id == 1)
        for (;;) data[1]++;
    while (flag == 2) {}
    data[0] = id;
}
// CHECK-COUNT-2: OpLoopMerge
