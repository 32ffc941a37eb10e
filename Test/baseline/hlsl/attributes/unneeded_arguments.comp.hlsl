// ARGS: -V -Wpedantic
[[vk::binding(3, 1, 4)]] RWBuffer<int> data;
// EXPECT: warning: the attribute 'binding' has missing, wrong or surplus arguments
[[vk::constant_id]] const int last = 4;
// EXPECT: warning: the attribute 'constant_id' has missing, wrong or surplus arguments
[numthreads(2.0, 1, 1)] void main() {
    [unroll(data[0])] for (int i = 0; i < last; ++i) data[i] = 1;
    // EXPECT: warning: the attribute 'unroll' has missing, wrong or surplus arguments
}
// CHECK: LocalSize 2 1 1
// CHECK: OpDecorate %data Binding 3
// CHECK: {{OpLoopMerge .* Unroll}}
