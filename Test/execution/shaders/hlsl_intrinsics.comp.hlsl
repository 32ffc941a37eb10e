// The intrinsics that are built from several instructions.
// ARGS: --hlsl-enable-16bit-types --target-env vulkan1.1
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

// INPUT: 3 0x80FF0102
[numthreads(1, 1, 1)] void main() {
    const int three = inputs[0];
    const uint bytes = inputs[1];
    float whole, exponent;
    put(modf(-three - 0.25, whole) * 4 + whole * 10); // OUTPUT: -31
    put(frexp(three * 4.0, exponent) * 100 + exponent); // OUTPUT: 79
    put(round(ldexp(1.5, three)));                  // OUTPUT: 12
    put(round(log10(three * 1000 / 3.0)));          // OUTPUT: 3
    put(round(dot(lit(0.5, 0.5, three), float4(1, 2, 8, 1)))); // OUTPUT: 4
    put(dot(dst(float4(9, 2, three, 9), float4(9, 5, 9, 7)), 1)); // OUTPUT: 21
    put(D3DCOLORtoUBYTE4(float4(three / 3.0, 0, 0, 0)).z); // OUTPUT: 255
    put(f32tof16(three));                           // OUTPUT: 0x4200
    put(f16tof32(0x4400 + three - 3));              // OUTPUT: 4

    uint low, high;
    asuint(three * 0.1L - 0.3L + 1.0L, low, high);
    put(high);                                      // OUTPUT: 0x3FF00000
    put(asdouble(three - 3u, 0x40080000u));         // OUTPUT: 3
    const uint64_t wide = uint64_t(three) << 40;
    put(countbits(wide) * 10000 + firstbitlow(wide) * 100 + firstbithigh(wide)); // OUTPUT: 24041
    put(reversebits(wide));                         // OUTPUT: 0xC00000
    put(firstbithigh(int16_t(-three)));             // OUTPUT: 1

    put(dot(unpack_s8s32(bytes), 1));               // OUTPUT: -126
    put(dot4add_u8packed(bytes, 0x01010101, three)); // OUTPUT: 389
    put(pack_clamp_s8(int4(200, -200, three, -1))); // OUTPUT: 0xFF03807F
    put(pack_u8(unpack_u8u32(bytes)));              // OUTPUT: 0x80FF0102
    put(msad4(0x00000502, uint2(bytes, 0), three).x); // OUTPUT: 7
    put(dot2add(half2(three, 2), half2(2, 2), 1));  // OUTPUT: 11
}
