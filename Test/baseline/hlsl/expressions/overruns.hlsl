// ARGS: -spirv -T cs_6_0
#define SCRATCH 0
groupshared uint scratch[SCRATCH];
// EXPECT: warning: an array cannot be empty
struct Instance { float transform[3][4]; };
RWStructuredBuffer<Instance> instances;
[numthreads(1, 1, 1)] void main() {
    instances[0].transform[1][3] = instances[1].transform[3][3];
    // EXPECT: warning: index 3 is out of range for 'float[3][4]', so row 0 is used
}
