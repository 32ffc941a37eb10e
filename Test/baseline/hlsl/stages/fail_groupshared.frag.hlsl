// ARGS: -V -C --amb
groupshared float total;
// EXPECT: error: 'groupshared' cannot be used in a fragment shader
float4 main() : SV_Target { return total; }
