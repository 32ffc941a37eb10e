// ARGS: -spirv -T ps_6_0 -fvk-bind-register t1 2 30 4
Buffer<float4> other : register(t1); // EXPECT: error: needs a register that -fvk-bind-register moves
float4 main() : SV_Target { return other[0]; }
