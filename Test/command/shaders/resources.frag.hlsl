SamplerState smoothly : register(s1);
Texture2D albedo[2] : register(t2);
RWTexture2D<float4> canvas : register(u5);
cbuffer Light : register(b6) { float power; float3 tint; float2 pairs[2]; float after; float3x3 turn; };
RWStructuredBuffer<float4> store : register(u7);
Texture2D idle : register(t9);
half loose;
half4 shade(float2 uv) { return albedo[1].Sample(smoothly, uv); }
float4 main(float4 position : SV_Position, float2 uv : UV, float first : A, float ignored : B) : SV_Target {
    if (power < first)
        discard;
    canvas[uint2(0, 0)] = store[1] * loose + after;
    return max(shade(uv), position) * mul(turn, tint).x;
}
float4 Other() : SV_Target { return 0.25; }
