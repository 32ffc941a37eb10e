// ARGS: -V -C --amb
Texture2D first, second;
SamplerState smooth;
float4 main(float2 uv : UV) : SV_Target {
    Texture2D chosen = first;
    for (int i = 0; i < uv.x; ++i)
    // EXPECT: error: cannot tell at compile time which resource this holds, as Vulkan requires
        chosen = second;
    return chosen.Sample(smooth, uv);
}
