// ARGS: -V --amb -fvk-use-dx-layout
// ARGS: -V --amb -fvk-use-scalar-layout
struct Span { uint64_t start; uint count; };
struct Job { Span span; uint flags; Span pair[2]; uint last; };
RWStructuredBuffer<Job> jobs;
[numthreads(1, 1, 1)] void main() { jobs[0].flags = sizeof(Job); }
// CHECK: OpMemberDecorate %Job 1 Offset 16
// CHECK: OpMemberDecorate %Job 3 Offset 56
// CHECK: ArrayStride 64
// CHECK: OpStore {{.*}} %uint_64
