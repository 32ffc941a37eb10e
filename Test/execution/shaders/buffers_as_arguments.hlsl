// A buffer that is passed on or renamed is still the same memory.
// INPUT: 3 4
// OUTPUT: 30 41
[[vk::binding(0)]] RWStructuredBuffer<uint> inputs;
[[vk::binding(1)]] RWStructuredBuffer<uint> outputs;

uint tenfold(RWStructuredBuffer<uint> source, uint at) { return 10 * source[at]; }
void copy(RWStructuredBuffer<uint> target, RWStructuredBuffer<uint> source, uint at) { target[at] = tenfold(source, at); }

[numthreads(1, 1, 1)]
void main() {
    RWStructuredBuffer<uint> results = outputs;
    copy(results, inputs, 0);
    copy(inputs, inputs, 1);
    results[1] = inputs[1] + 1;
}
