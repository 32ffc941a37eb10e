// ARGS: -V -O --amb --preserve-bindings --preserve-interface
Texture2D unused;
float4 main(float4 colour : COLOR, float2 ignored : UV) : SV_Target { return colour; }
// CHECK: %unused = OpVariable
// CHECK: %ignored = OpVariable
