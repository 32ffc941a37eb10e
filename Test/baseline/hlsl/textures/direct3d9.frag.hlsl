// ARGS: -V --amb --hlsl-dx9-compatible
sampler2D picture : register(s1);
float4 main(float4 p : TEXCOORD0, float2 pixel : VPOS, out float depth : DEPTH) : COLOR1 {
    depth = pixel.x;
    return tex2D(picture, p.xy) + tex2Dlod(picture, p) + tex2Dproj(picture, p);
}
// CHECK: BuiltIn FragCoord
// CHECK: BuiltIn FragDepth
// CHECK: Location 1
// CHECK: OpTypeSampledImage
// CHECK-NOT: OpTypeSampler
