// ARGS: -spirv -T cs_6_5 -fspv-target-env=vulkan1.2
RayQuery<0> same(RayQuery<0> query) { return query; }
// EXPECT: error: a RayQuery cannot be copied
[numthreads(1, 1, 1)] void main() {}
