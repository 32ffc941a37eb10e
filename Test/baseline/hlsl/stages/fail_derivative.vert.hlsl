// ARGS: -V -C --amb
float4 main(float4 p : P) : SV_Position { return ddx(p); }
// EXPECT: error: 'ddx' cannot be used in a vertex shader
