// ARGS: -spirv -T cs_6_0
// A buffer keeps its counter when the way to it has effects.
RWStructuredBuffer<int> declared[2], assigned[2], passed[2], returned[2], stored[2], chosen, replaced;
static uint calls;
uint next() { return calls++ & 1; }
void count(RWStructuredBuffer<int> buffer) { buffer.IncrementCounter(); }
RWStructuredBuffer<int> pick() { return returned[next()]; }

[numthreads(1, 1, 1)] void main() {
    RWStructuredBuffer<int> local = declared[next()];
    local.IncrementCounter();
    // CHECK: OpAccessChain {{.*}} %counter_var_declared %uint_0
    local = replaced;
    local = assigned[next()];
    local.IncrementCounter();
    // CHECK-THEN: OpAccessChain {{.*}} %counter_var_assigned %uint_1
    count(passed[next()]);
    // CHECK-THEN: OpAccessChain {{.*}} %counter_var_passed %uint_0
    pick().IncrementCounter();
    // CHECK-THEN: OpAccessChain {{.*}} %counter_var_returned %uint_1
    RWStructuredBuffer<int> pair[2] = {replaced, replaced};
    pair[next()] = stored[1];
    pair[0].IncrementCounter();
    // CHECK-THEN: OpAccessChain {{.*}} %counter_var_stored
    local = next() == 1 ? chosen : replaced;
    local.IncrementCounter();
    // CHECK-THEN: OpAccessChain {{.*}} %counter_var_chosen
    // CHECK-COUNT-6: OpAtomicIAdd
    // CHECK-NOT: counter_var_replaced
}
