// ARGS: -V --invert-y -fhlsl_functionality1
struct In { float3 position : POSITION; float2x2 turn : TURN; float unused : U; bool flag : F; uint id : SV_VertexID; };
struct Out {
    float4 position : SV_Position;
    float4 late : SV_ClipDistance1;
    float3 early : SV_ClipDistance0;
    nointerpolation float2 uv[2] : TEXCOORD3;
    float neverSet : N;
};
Out main(In vertex) {
    Out result;
    result.position = float4(vertex.position, vertex.id);
    result.early = 1;
    result.late = vertex.flag;
    result.uv[0] = vertex.turn[0];
    result.uv[1] = vertex.turn[1];
    return result;
}
// CHECK: OpDecorate %vertex_turn Location 1
// CHECK: OpDecorate %vertex_flag Location 4
// CHECK: OpDecorate %vertex_id BuiltIn VertexIndex
// CHECK: OpDecorate %_entryPointOutput_uv_1_ Location 1
// CHECK: OpDecorate %_entryPointOutput_uv_1_ Flat
// CHECK: "TEXCOORD4"
// CHECK: OpTypeArray %float %uint_8
// CHECK: %float_1 %float_n1 %float_1 %float_1
// CHECK-NOT: %vertex_unused
// CHECK: %_entryPointOutput_neverSet = OpVariable
