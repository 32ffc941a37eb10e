Texture2D unnumbered;
globallycoherent RWByteAddressBuffer bytes : register(u0);
float4 main(float2 uv : UV) : SV_Target {
    Texture2D albedo = ResourceDescriptorHeap[1];
    SamplerState smoothly = SamplerDescriptorHeap[2];
    RWStructuredBuffer<uint> list = ResourceDescriptorHeap[3];
    const float2x2 turn = bytes.Load<float2x2>(0);
    return albedo.Sample(smoothly, uv * turn[0][1]) * list.IncrementCounter() + unnumbered[uint2(0, 0)];
}
// The matrix starts at word 20, and this element is its second word or its third.
float Element() : SV_Target { return bytes.Load<float2x2>(80)[0][1]; }
