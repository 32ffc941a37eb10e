// ARGS: -V -C --amb
template <int N> int deeper() { return deeper<N + 1>(); }
// EXPECT: error: templates are instantiated more than 64 levels deep, or more than 65536 times
float4 main() : SV_Target { return deeper<0>(); }
