// ARGS: -V -C --amb
float4 shade() : SV_Target { return 0; }
// EXPECT: error: the entry point 'main' is not defined; name another with -e
