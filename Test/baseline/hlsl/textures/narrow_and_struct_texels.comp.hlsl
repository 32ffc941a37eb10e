// ARGS: -V -C --amb
struct Pair { float2 a; float b; };
Texture2D<Pair> pairs;
RWTexture2D<float2> sums;
RWTexture3D<uint> counts;
RWBuffer<int> list;
[numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
    sums[id.xy] += pairs[id.xy].a * pairs.mips[1][id.xy].b;
    sums[id.yx].y = pairs.Load(id).b;
    InterlockedMax(counts[id], 3, list[id.x]);
}
// CHECK: 2 Rg32f
// CHECK: 2 R32ui
// CHECK: OpImageTexelPointer
// CHECK: OpAtomicUMax
