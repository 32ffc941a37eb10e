// ARGS: -V --amb
Texture2D image;
SamplerState smooth;
float4 main(float2 uv : UV) : SV_Target {
    float4 sum = 0;
    [unroll] for (int x = 1; x <= 3; ++x)
        sum += image.Sample(smooth, uv, int2(x, 0));
    return sum;
}
// CHECK-COUNT-3: ConstOffset
