// ARGS: -V -C --amb
float4 main() : SV_Target { GroupMemoryBarrierWithGroupSync(); return 0; }
// EXPECT: error: 'GroupMemoryBarrierWithGroupSync' cannot be used in a fragment shader
