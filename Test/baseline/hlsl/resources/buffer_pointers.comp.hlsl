// ARGS: -V --amb --target-env vulkan1.2
struct Node;
typedef vk::BufferPointer<Node, 8> Link;
struct Node { Link next; float value; };
struct Push { Link head; uint64_t total; };
[[vk::push_constant]] Push push;
[numthreads(1, 1, 1)] void main() {
    float sum = vk::RawBufferLoad<float>(push.total);
    for (Link at = push.head; (uint64_t)at != 0; at = at.Get().next)
        sum += at.Get().value;
    vk::RawBufferStore(push.total, sum, 16);
}
// CHECK: OpMemoryModel PhysicalStorageBuffer64
// CHECK: {{OpStore .* Aligned 16}}
