// ARGS: -V -Od --amb --target-env vulkan1.1
[[vk::ext_decorate(0)]] uint twice(uint value) { return value * 2; }
[[vk::ext_decorate(42)]] [[vk::ext_instruction(129)]] float add(float left, float right);
// An instruction with just one capability need not name it.
[[vk::ext_instruction(339)]] uint4 ballot(uint scope, bool vote);
RWBuffer<float> data;
[numthreads(1, 1, 1)] void main() { data[twice(ballot(vk::SubgroupScope, true).x)] = add(data[0], 1); }
// CHECK: OpCapability GroupNonUniformBallot
// CHECK: OpDecorate %twice RelaxedPrecision
// CHECK: NoContraction
