// ARGS: -spirv -T ps_6_0
Texture2D map : register(vs, t3) : register(ps, t5);
// CHECK: OpDecorate %map Binding 3
float4 main() : SV_Target { return map[uint2(0, 0)]; }
