// ARGS: -spirv -T vs_6_0 -fvk-stage-io-order=alpha -fvk-support-nonzero-base-vertex -fvk-support-nonzero-base-instance
struct Pair { float first : IGNORED; float second; };
struct Out {
    float list[2] : LIST;
    uint index : INDEX;
    Pair pair : BOTH;
    float3 near : SV_ClipDistance0;
    float2 far : SV_ClipDistance1;
};
Out main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) { return (Out)(vertex + instance); }
// CHECK: OpDecorate %out_var_BOTH Location 0
// CHECK: OpDecorate %out_var_BOTH1 Location 1
// CHECK: OpDecorate %out_var_INDEX Location 2
// CHECK: OpDecorate %out_var_INDEX Flat
// CHECK: OpDecorate %out_var_LIST Location 3
// CHECK: OpVariable %_ptr_Output__arr_float_uint_5 Output
// CHECK: BuiltIn BaseVertex
// CHECK: BuiltIn BaseInstance
// CHECK-COUNT-2: OpISub
