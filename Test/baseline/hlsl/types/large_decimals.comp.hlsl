// ARGS: -V --amb
// ARGS: -V --amb -T cs_6_0
// A decimal that 'int' cannot hold makes nothing unsigned, and nothing 64 bits wide.
RWStructuredBuffer<int> cells;
static_assert(-2147483648 < 0 && 4294967295 / 2 == 2147483647 && -3000000000 < -2147483648);
[numthreads(1, 1, 1)] void main() {
    cells[0] = max(cells[1], -2147483648);
    cells[2] = cells[3] * 2654435761 >> 16;
    cells[4] = uint(cells[5]) * 2654435761 >> 16;
}
// CHECK: SMax
// CHECK-THEN: OpShiftRightArithmetic
// CHECK-THEN: OpShiftRightLogical
// CHECK-NOT: Int64
