// ARGS: -spirv -T ps_6_0 -fspv-flatten-resource-arrays
// ARGS: -spirv -T ps_6_0 -fspv-flatten-resource-arrays -O0
Texture2D layers[3];
SamplerState filters[2];
RWStructuredBuffer<uint> counts[2][2];
RWTexture2D<uint> heat[2];
float4 main(uint index : INDEX, float2 uv : UV) : SV_Target {
    while (counts[index % 2][index / 2][0] < 8)
        InterlockedAdd(counts[1][index][0], 1);
    InterlockedAdd(heat[index][uint2(uv)], 1);
    return layers[index].Sample(filters[index % 2], uv);
}
// CHECK-COUNT-6: OpImageSampleImplicitLod
// CHECK-COUNT-4: OpAtomicIAdd
