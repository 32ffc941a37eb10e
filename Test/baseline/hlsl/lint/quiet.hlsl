// ARGS: -spirv -T lib_6_3 -fspv-target-env=vulkan1.2 -Wall
// None of this reads anything unset, or has anything unused.
RaytracingAccelerationStructure world;
RWStructuredBuffer<uint> data;
struct Payload { uint hit; };
struct Packed { uint low : 4; uint high : 28; };

[shader("raygeneration")] void generate() {
    Payload payload;
    TraceRay(world, 0, 255, 0, 1, 0, (RayDesc)1, payload);
    Packed packed;
    packed.low = payload.hit;
    packed.high = 2;
    RWStructuredBuffer<uint> target = data;
    target[0] = packed.low + packed.high;
}
