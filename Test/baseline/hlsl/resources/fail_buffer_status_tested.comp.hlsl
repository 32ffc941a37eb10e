// ARGS: -V --amb
StructuredBuffer<uint> numbers;
RWStructuredBuffer<uint> results;
uint fetch(out uint status) { return numbers.Load(0, status); }
// EXPECT: error: asking whether a buffer's memory is resident is not supported on Vulkan
[numthreads(1, 1, 1)] void main() {
    uint status;
    const uint number = fetch(status);
    results[0] = CheckAccessFullyMapped(status) ? number : 0;
}
