// ARGS: -spirv -T cs_6_0 -O0
RWStructuredBuffer<float4x4> transforms;
void identity(out float3x3 m) { m = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1); }

[numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID) {
    (float2x2)transforms[id] = 2;
    identity((float3x3)transforms[id + 1]);
}
// Only the cells that the cast keeps are stored.
// CHECK-COUNT-13: OpStore
