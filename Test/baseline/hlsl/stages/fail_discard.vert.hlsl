// ARGS: -V -C --amb
float4 main(float4 p : P) : SV_Position { clip(p); return p; }
// EXPECT: error: 'clip' cannot be used in a vertex shader
