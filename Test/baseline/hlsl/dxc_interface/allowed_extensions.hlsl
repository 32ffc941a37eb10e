// ARGS: -spirv -T ps_6_1 -fspv-extension=SPV_KHR_multiview
// ARGS: -spirv -T ps_6_1 -fspv-extension=KHR
float4 main(uint view : SV_ViewID) : SV_Target { return view; }
// CHECK: OpExtension "SPV_KHR_multiview"
