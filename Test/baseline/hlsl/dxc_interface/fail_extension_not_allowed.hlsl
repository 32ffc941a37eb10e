// ARGS: -spirv -T ps_6_1 -fspv-extension=SPV_KHR_ray_query
float4 main(
    uint view : SV_ViewID // EXPECT: error: needs SPV_KHR_multiview, which no -fspv-extension allows
) : SV_Target { return view; }
