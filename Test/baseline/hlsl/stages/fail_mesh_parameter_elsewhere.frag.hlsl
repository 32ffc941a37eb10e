// ARGS: -V
float4 main(in payload float4 colour : C) : SV_Target { return colour; } // EXPECT: error: only a mesh shader has
