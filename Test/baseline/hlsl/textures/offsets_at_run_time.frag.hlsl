// ARGS: -V --amb
// This takes the device feature maintenance8.
Texture2D image;
SamplerState smooth;
SamplerComparisonState comparer;
float4 main(float2 uv : UV, int2 offset : OFFSET) : SV_Target {
    uint status;
    return image.SampleGrad(smooth, uv, uv, uv, offset, 1, status) + image.SampleCmpLevelZero(comparer, uv, 1, offset);
}
// CHECK: Grad|Offset|MinLod
// CHECK: Lod|Offset
