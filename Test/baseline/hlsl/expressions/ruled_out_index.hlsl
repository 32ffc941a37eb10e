// ARGS: -spirv -T cs_6_0
RWStructuredBuffer<uint> data;
template <uint Count> uint sum(uint items[Count]) {
    uint total = Count > 2 ? items[2] : items[0];
    if (Count < 3)
        total += items[1];
    else
        total += items[3];
    return total + (Count > 4 && items[4] != 0);
}
struct Address { vk::BufferPointer<uint> pointer; };

[numthreads(1, 1, 1)] void main() {
    const uint items[2] = {3, 4};
    data[0] = sum<2>(items);
    // CHECK: OpStore {{.*}} %uint_7
    data[1] = (uint)-2.5f;
    // CHECK-THEN: OpStore {{.*}} %uint_0
    data[2] = ((Address)vk::BufferPointer<uint>(data[3])).pointer.Get();
}
