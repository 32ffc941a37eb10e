// ARGS: -V -C --amb
float down(float x);
float up(float x) { return down(x); }
float down(float x) { return up(x); }
// EXPECT: error: 'down' calls 'up', which closes a cycle; shaders cannot recurse
float4 main(float x : X) : SV_Target { return up(x); }
