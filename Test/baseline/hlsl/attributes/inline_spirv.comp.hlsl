// ARGS: -V --amb --target-env vulkan1.1
[[vk::ext_instruction(13, "GLSL.std.450")]] float sine(float angle);
[[vk::ext_capability(64)]] [[vk::ext_instruction(342)]]
uint countLanes(uint scope, [[vk::ext_literal]] uint operation, uint4 lanes);
[[vk::ext_builtin_input(24)]] static const uint3 groups;
RWBuffer<float> data;
[numthreads(1, 1, 1)] void main() {
    data[0] = sine(data[1]) + countLanes(vk::SubgroupScope, 0, groups.xyzz);
}
// CHECK: OpCapability GroupNonUniformBallot
// CHECK: BuiltIn NumWorkgroups
// CHECK: {{OpExtInst .* Sin}}
// CHECK: OpGroupNonUniformBallotBitCount %uint %uint_3 Reduce
