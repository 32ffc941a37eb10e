// ARGS: -spirv -T lib_6_3
[shader("compute")] [numthreads(1, 1, 1)] void run() {}
[shader("compute")] [numthreads(1, 1, 1)] void run(uint lane : SV_GroupIndex) {}
// EXPECT: error: the library already has a compute shader named 'run'
