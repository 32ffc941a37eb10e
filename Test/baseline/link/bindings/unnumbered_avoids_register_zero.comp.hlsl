// ARGS: -V
RWStructuredBuffer<int> target;
StructuredBuffer<int> source : register(t0);
[numthreads(1, 1, 1)] void main() { target[0] = source[target.IncrementCounter()]; }
// CHECK: OpDecorate %source_0 Binding 0
// CHECK: OpDecorate %target_0 Binding 1
// CHECK: OpDecorate %target_count_0 Binding 2
