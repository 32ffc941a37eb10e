// ARGS: -V -C --amb
Texture2D heights;
SamplerState smooth;
float4 main(float2 uv : UV) : SV_Position {
    return heights.Sample(smooth, uv);
}
