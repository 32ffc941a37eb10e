// ARGS: -V --amb
// No copy is made, which would be written back over the other threads' votes.
RWStructuredBuffer<uint> results;
groupshared uint votes[16];
groupshared uint next;
[[vk::ext_instruction(234)]] uint rawAdd([[vk::ext_reference]] uint cell, uint scope, uint semantics, uint amount);
uint draw(inout uint cell) { return rawAdd(cell, 1, 0, 1); }
uint drawTwice(inout uint cell) { return draw(cell) + draw(cell); }
void vote(inout uint box[16], uint lane) { box[lane] = drawTwice(next) + drawTwice(results[16]); }
void poll(inout uint box[16], uint lane) { vote(box, lane); }
[numthreads(16, 1, 1)] void main(uint lane : SV_GroupIndex) {
    poll(votes, lane);
    GroupMemoryBarrierWithGroupSync();
    results[lane] = votes[15 - lane];
}
// CHECK: OpAtomicIAdd
// CHECK-NOT: {{OpVariable .* Function}}
