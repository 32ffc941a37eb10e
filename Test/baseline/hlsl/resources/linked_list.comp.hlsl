// ARGS: -V --amb --target-env vulkan1.2
// The pointer is declared before anything is known of its target.
struct Node;
typedef vk::BufferPointer<Node> Link;
struct Node { Link next; bool isMarked; };
struct Push { vk::BufferPointer<Node> head; };
[[vk::push_constant]] Push push;
RWBuffer<uint> marked;
[numthreads(1, 1, 1)] void main() {
    for (Link at = push.head; (bool)at; at = at.Get().next)
        marked[0] += at.Get().isMarked;
}
// CHECK: {{OpLoad %uint .* Aligned 8}}
