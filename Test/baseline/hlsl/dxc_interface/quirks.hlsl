// ARGS: -spirv -T cs_6_0
cbuffer Frame { groupshared int member; int after; };
[[vk::constant_id(1)]] const int first = 1;
[[vk::constant_id(1)]] const int second = 2;
AppendStructuredBuffer<int> to;
ConsumeStructuredBuffer<int> from;
[[vk::ext_capability(22)]]
[numthreads(1, 1, 1)] void main() { to.Append(from.Consume() + after + first + second); }
// CHECK: OpMemberDecorate %type_Frame 1 Offset 4
// CHECK-NOT: Int16
// CHECK-COUNT-2: SpecId 1
// CHECK: OpAccessChain {{.*}} %counter_var_to
// CHECK-THEN: OpAccessChain {{.*}} %counter_var_from

