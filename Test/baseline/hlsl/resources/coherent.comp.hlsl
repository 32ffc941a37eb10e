// ARGS: -V --amb -T cs_6_6 --target-env vulkan1.2
typedef globallycoherent RWByteAddressBuffer Mailbox;
struct Scratch { globallycoherent RWByteAddressBuffer sums; RWByteAddressBuffer plain; };
Mailbox named : register(u1);
Scratch scratch : register(u2);
RWByteAddressBuffer lent : register(u4);
globallycoherent RWTexture2D<uint> fetch(uint index) { return ResourceDescriptorHeap[index]; }
void post(Mailbox box) { box.Store(0, 1); }
[numthreads(1, 1, 1)] void main() {
    post(named);
    post(lent);
    scratch.sums.Store(0, 1);
    scratch.plain.Store(0, 1);
    fetch(1)[uint2(0, 0)] = 1;
    globallycoherent RWBuffer<uint> local = ResourceDescriptorHeap[2];
    RWBuffer<uint> other = ResourceDescriptorHeap[3];
    local[0] = other[0];
}
// CHECK: OpDecorate %named Coherent
// CHECK: OpDecorate %lent Coherent
// CHECK: OpDecorate %scratch_sums Coherent
// CHECK-COUNT-5: Coherent
