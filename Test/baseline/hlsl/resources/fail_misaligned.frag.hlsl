// ARGS: -V -C --amb
cbuffer C { [[vk::offset(2)]] float a; };
// EXPECT: error: the offset of 'a' must be a multiple of 4
float4 main() : SV_Target { return a; }
