#version 450
// ARGS: -V -Os
layout(binding = 0) coherent buffer Flags { uint flags[4]; };
layout(binding = 1) buffer Data { uint limits[4]; uint result; };
bool isReady(uint k) { return flags[0] * k + (flags[1] >> k) * (flags[2] ^ k) + flags[3] / k > flags[k]; }
bool areReady(uint k) { return isReady(k) == isReady(k + 1) == isReady(k + 2) == isReady(k / 2); }
bool isBelow(uint k) { return limits[0] * k + (limits[1] >> k) * (limits[2] ^ k) + limits[3] / k > k; }
void main() {
    while (!isReady(1)) {}
    while (!areReady(1)) {}
    for (uint i = 1; isBelow(i); ++i) {}
    result = uint(areReady(result)) + uint(areReady(limits[0])) + uint(isBelow(result)) + uint(isBelow(limits[1]));
}
// CHECK: OpFunctionCall %bool %isReady
// CHECK: OpFunctionCall %bool %areReady
// CHECK-COUNT-2: OpLoopMerge
