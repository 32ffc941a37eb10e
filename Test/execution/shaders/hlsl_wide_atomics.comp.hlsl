// Atomics that see a buffer as another type than it was declared with.
// ARGS: --target-env vulkan1.1
struct Record { uint tag; float2 weights[2]; };
RWStructuredBuffer<Record> inputs : register(u0);
RWByteAddressBuffer outputs : register(u1);

void raise(RWByteAddressBuffer target, uint address, uint64_t value) { target.InterlockedMax64(address, value); }

// INPUT: 1 0 1.0 2.0 3.0 4.0
[numthreads(1, 1, 1)] void main() {
    const uint one = inputs[0].tag;
    uint64_t before;
    outputs.InterlockedExchange64(0, 0xFFFFFFFFull, before);
    outputs.InterlockedAdd64(0, uint64_t(one));                 // OUTPUT: 0 1
    outputs.InterlockedExchange64(8, 5ull, before);
    outputs.InterlockedMin64(8, -2ll);                          // OUTPUT: -2 -1
    outputs.InterlockedExchange64(16, 7ull, before);
    raise(outputs, 16, 3ull << 32);
    outputs.InterlockedCompareStore64(16, 3ull << 32, 9ull << 32); // OUTPUT: 0 9

    float old;
    InterlockedCompareStoreFloatBitwise(inputs[0].weights[one].y, 4.0, 8.0);
    InterlockedCompareExchangeFloatBitwise(inputs[0].weights[one][one], 5.0, 9.0, old);
    outputs.Store<float>(24, old);                              // OUTPUT: 8.0
    outputs.Store<float>(28, inputs[0].weights[1].y);           // OUTPUT: 8.0
}
