// ARGS: -V -C --amb
float4 main() : SV_Target { GroupMemoryBarrierWithGroupSync(); return 0; }
