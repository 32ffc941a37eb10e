// Byte-address buffers move bits unchanged, with every scalar aligned to its own size.
// ARGS: --hlsl-enable-16bit-types --target-env vulkan1.1
RWByteAddressBuffer inputs : register(u0);
RWByteAddressBuffer outputs : register(u1);

struct Record { uint16_t a; uint16_t b; float c; uint64_t d; };

void copyWord(RWByteAddressBuffer from, uint address) { outputs.Store(0, from.Load(address)); }

// INPUT: 0x00070005 2.5 0xFFFFFFFF 1  1.0 2.0 3.0 4.0
[numthreads(1, 1, 1)] void main() {
    copyWord(inputs, 8);                                     // OUTPUT: 0xFFFFFFFF
    Record record = inputs.Load<Record>(0);
    outputs.Store(4, uint(record.a * 10 + record.b));        // OUTPUT: 57
    record.d += 1;
    record.b = 9;
    outputs.Store<Record>(8, record);                        // OUTPUT: 0x00090005 2.5 0 2
    outputs.Store<float2>(24, inputs.Load<float2x2>(16)[0]); // OUTPUT: 1.0 3.0
    outputs.Store2(32, uint2(5, 5));
    uint before;
    outputs.InterlockedMin(32, -2, before);                  // OUTPUT: -2
    outputs.InterlockedCompareStore(36, before, 6);          // OUTPUT: 6
}
