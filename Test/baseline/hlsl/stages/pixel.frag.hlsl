// ARGS: -V --hlsl-dx-position-w
float4 main(float4 position : SV_Position, inout uint coverage : SV_Coverage, centroid noperspective float2 uv : UV,
            int id : ID, out float depth : SV_DepthLessEqual) : SV_Target2 {
    clip(uv);
    coverage &= id;
    depth = position.w;
    return EvaluateAttributeAtSample(uv.y, 1);
}
// CHECK: DepthLess
// CHECK-COUNT-2: BuiltIn SampleMask
// CHECK: OpDecorate %uv NoPerspective
// CHECK: OpDecorate %id Flat
// CHECK: OpDecorate %_entryPointOutput Location 2
// CHECK: OpFDiv %float %float_1
// CHECK: OpKill
// CHECK: InterpolateAtSample %uv
