// ARGS: -V --hlsl-enable-16bit-types
template <typename T> int width(T value) { return sizeof(T); }
static_assert(0xFFFFFFFF > 0 && 4294967296 >> 32 == 1 && -1L < 0 && 1ull << 63 > 0);
static_assert(sizeof(1) == 4 && sizeof(1l) == 8 && sizeof(1.0) == 4 && sizeof(1.0h) == 2 && sizeof(1.0L) == 8);
static_assert(010 == 8 && 0b101 == 5 && 'A' == 65 && 1.#INF > 3e38 && 1.xx.y == 1);
// A literal without a suffix keeps all its digits where a double is wanted.
static const double tenth = -0.1;
static_assert(tenth == -0.1L && tenth != -0.1f);
static_assert(sizeof(min16float) == 2 && sizeof(uint16_t3) == 6 && sizeof(unsigned int2) == 8);
[numthreads(1, 1, 1)] void main() {}
