// ARGS: -spirv -T cs_6_0
struct Pair {
    [[vk::ext_decorate(/* Offset */ 35, uint64_t(0))]] float first;
    [[vk::ext_decorate(35, uint64_t(12))]] float second;
};
RWStructuredBuffer<Pair> pairs;
[numthreads(1, 1, 1)] void main() { pairs[0].second = pairs[1].first; }
// CHECK-COUNT-1: 1 Offset
// CHECK: 1 Offset 12
// CHECK: ArrayStride 16
