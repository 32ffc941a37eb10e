// ARGS: -V -C --amb
struct Point { float2 uv : UV; };
[domain("quad")]
float4 main(float2 centre : C, float2 at : SV_DomainLocation, const OutputPatch<Point, 4> points) : SV_Position {
    return float4(points[3].uv + centre, at);
}
// CHECK: Quads
// CHECK: OpDecorate %points_uv Location 0
// CHECK: OpDecorate %centre Location 1
// CHECK: OpDecorate %centre Patch
// CHECK: BuiltIn TessCoord
