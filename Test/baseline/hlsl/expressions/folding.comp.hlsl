// ARGS: -V -C --amb
static_assert(asuint(1.0) == 0x3F800000 && asdouble(0u, 0x40080000u) == 3 && f32tof16(1) == 0x3C00);
static_assert(countbits(0xF0u) == 4 && reversebits(1u) == 0x80000000 && firstbithigh(1ull << 40) == 40);
static_assert(all(mul(float2x2(1, 2, 3, 4), float2(1, 1)) == float2(3, 7)));
static_assert(saturate(2) == 1 && rcp(4) == 0.25 && lerp(2, 4, 0.5) == 3 && fmod(-7, 3) == -1 && mad(2, 3, 4) == 10);
static_assert(max(1u, 2.5) == 2.5 && select(false, 1, 2) == 2 && isfinite(1) && !isnormal(1e-40));
[numthreads(max(2, 4), 1, 1)] void main() {}
// CHECK: LocalSize 4 1 1
