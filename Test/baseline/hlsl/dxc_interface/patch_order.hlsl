// ARGS: -spirv -T ds_6_0
struct Point { float4 position : POSITION; float2 uv : COORD; };
struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float height : HEIGHT; };
[domain("tri")] float4 main(OutputPatch<Point, 3> points, Patch patch) : SV_Position {
    return points[0].position + points[1].uv.x + patch.height;
}
// CHECK: OpDecorate %in_var_COORD Location 0
// CHECK: OpDecorate %in_var_HEIGHT Location 1
// CHECK: OpDecorate %in_var_POSITION Location 2
