// ARGS: -V
// ARGS: -V -O
globallycoherent RWStructuredBuffer<uint> flags[2] : register(u0);
RWStructuredBuffer<uint> results : register(u2);
[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
    RWStructuredBuffer<uint> chosen = flags[0];
    if (group.x != 0)
        chosen = flags[1];
    while (chosen[0] == 0) {}
    results[0] = 1;
}
// CHECK: Coherent
// CHECK-COUNT-1: OpLoopMerge
