// ARGS: -V -T lib_6_3
[[vk::constant_id(0)]] const uint Size = 8;
[shader("compute")] [numthreads(Size, 1, 1)] void first() {}
[shader("compute")] [numthreads(1, Size, 1)] void second() {}
// EXPECT: error: before SPIR-V 1.6, only one entry point of a module can have a specializable workgroup size
