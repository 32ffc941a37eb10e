// ARGS: -V -C --amb
struct Point { float4 position : SV_Position; float2 uv : UV; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float2 centre : C; };
Constants constants(InputPatch<Point, 4> given, OutputPatch<Point, 3> made, uint id : SV_PrimitiveID) {
    Constants result = {1, 2, 3, id, given[3].uv + made[2].uv};
    return result;
}
[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Point main(InputPatch<Point, 4> given, uint i : SV_OutputControlPointID) { return given[i]; }
// CHECK: OutputVertices 3
// CHECK: SpacingFractionalOdd
// CHECK: %_entryPointOutput_position = OpVariable %_ptr_Output__arr_v4float_uint_3 Output
// CHECK: OpDecorate %_patchConstantOutput_centre Location 1
// CHECK: OpDecorate %_patchConstantOutput_centre Patch
// CHECK: {{OpAccessChain \S+ %_entryPointOutput_position %\d+}}
// CHECK-THEN: OpControlBarrier
