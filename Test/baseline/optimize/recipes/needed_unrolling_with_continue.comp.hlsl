// ARGS: -V -e main
// Legality needs this loop unrolled. In each copy the continue becomes a break from a switch.
RWStructuredBuffer<uint> first : register(u0);
RWStructuredBuffer<uint> second : register(u1);

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    RWStructuredBuffer<uint> both[2] = {first, second};
    for (uint i = 0; i < 2; ++i) {
        if (id.x > i) {
            if (both[i][0] == 0)
                continue;
            both[i][1] = 1;
        }
        both[i][2] = 2;
    }
}
// CHECK-COUNT-2: OpSwitch
// CHECK-NOT: OpLoopMerge
