// ARGS: -V --amb --target-env vulkan1.2
struct Link { vk::BufferPointer<uint> next; uint count; };
struct Nothing {};
static Link head;
RWStructuredBuffer<uint> counts;
RWStructuredBuffer<Nothing> empties;
[numthreads(1, 1, 1)] void main() {
    Link zero = (Link)0;
    uint count, stride;
    empties.GetDimensions(count, stride);
    counts[0] = zero.next.Get() + head.next.Get() + count;
}
// CHECK: OpConvertUToPtr
// CHECK-NOT: ArrayStride 0
