// ARGS: -spirv -T ps_6_0 -fspv-max-id=4
// EXPECT-ANYWHERE: error: and 4 is allowed
float4 main() : SV_Target { return 1; }
