// ARGS: -V -DEXPECTED=1
// ARGS: -V -HV 2018 -DEXPECTED=2
// Without one of DXC's flags, the operands of '##' are expanded first, as in FXC.
#define JOIN(a, b) a##b
#define FIRST one
#define SUM(...) dot(int3(__VA_ARGS__), 1)
static const int oneValue = 1, FIRSTValue = 2;
static_assert(JOIN(FIRST, Value) == EXPECTED && SUM(1, 2, 3) == 6);
[numthreads(1, 1, 1)] void main() {}
