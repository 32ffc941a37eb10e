// ARGS: -spirv -T cs_6_0
RWStructuredBuffer<uint> data;
struct Accessor { void get(inout uint value) { value = 7; } };
struct Counter { uint count; void advance() { count = 5; } };
[numthreads(1, 1, 1)] void main() {
    Accessor accessor;
    const uint unset;
    const uint2 loaded = data[2];
    const uint folded = 3;
    accessor.get(unset);
    accessor.get(loaded.y);
    accessor.get(folded);
    data[0] = unset * 100 + loaded.y * 10 + folded;
    // CHECK: OpStore {{.*}} %uint_773
    const Counter counter = {data[3]};
    counter.advance();
    data[1] = counter.count;
    // CHECK-THEN: OpStore {{.*}} %uint_5
}
