#version 450
// ARGS: -V
// Each operator binds more tightly than the one on its left.
#if (1 || 0 && 0) != 1 || (0 && 0 | 1) != 0 || (1 | 1 ^ 1) != 1 || (1 ^ 1 & 0) != 1 || (1 & 2 == 2) != 1
#error logical and bitwise operators
#endif
#if (2 == 2 < 3) != 0 || (1 < 1 << 1) != 1 || (1 << 1 + 1) != 4 || 1 + 2 * 3 != 7 || 7 - 4 / 2 != 5 || 7 - 4 - 2 != 1
#error comparisons and arithmetic
#endif
void main() {}
