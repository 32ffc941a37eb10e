// ARGS: -V --amb -C
struct Record { vk::SpirvOpaqueType<26> state; }; // EXPECT: error: has no size, so it cannot be in a buffer
RWStructuredBuffer<Record> records;
ByteAddressBuffer bytes;
[numthreads(1, 1, 1)] void main() { bytes.Load<Record>(0); } // EXPECT: error: 'Load' cannot hold
