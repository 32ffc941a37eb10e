float2 main() : SV_Target { return float4(1, 2, 3, 4); }
