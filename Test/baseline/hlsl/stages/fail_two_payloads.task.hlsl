// ARGS: -V --target-env vulkan1.2
groupshared uint first, second;
[numthreads(1, 1, 1)] void main(uint group : SV_GroupID) {
    if (group == 0)
        DispatchMesh(1, 1, 1, first);
    else
        DispatchMesh(2, 1, 1, second);
        // EXPECT: error: one entry point cannot use two task payloads
}
