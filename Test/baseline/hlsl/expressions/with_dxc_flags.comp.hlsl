// ARGS: -V -T cs_6_2 --hlsl-enable-16bit-types
static const half Small = 1;
static_assert(sizeof(Small * 0.5) == 2 && sizeof(Small * 0.5f) == 4 && sizeof(max(Small, 0)) == 2);
static_assert(sizeof(uint16_t(1) + 1) == 2 && sizeof(uint16_t(1) + 70000u) == 4);
static_assert(int(1) << 33 == 2 && 1 << 33 == 8589934592 && sign(-2.5) / 2 == 0);
static_assert(__SHADER_TARGET_MINOR == 2 && __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE && __spirv__);
[numthreads(1, 1, 1)] void main() {}
