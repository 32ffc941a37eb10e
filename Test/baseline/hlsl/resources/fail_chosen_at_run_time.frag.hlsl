// ARGS: -V -C --amb
Texture2D first, second;
SamplerState smooth;
float4 main(float2 uv : UV) : SV_Target {
    Texture2D chosen = first;
    // EXPECT: error: cannot tell at compile time which resource this holds, as Vulkan requires
    for (int i = 0; i < uv.x; ++i)
        chosen = second;
    return chosen.Sample(smooth, uv);
}
