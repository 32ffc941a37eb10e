// ARGS: -V --amb
// What only other stages have is harmless until it is used. Sampling without derivatives reads level 0.
Texture2D heights;
SamplerState smooth;
static const bool IsPixel = false;
float4 shade(float4 colour : C) : SV_Target { clip(colour); return ddx(colour); }
float4 main(float2 uv : UV) : SV_Position {
    if (IsPixel)
        discard;
    return heights.Sample(smooth, uv);
}
// CHECK: {{OpImageSampleExplicitLod .* Lod %float_0}}
