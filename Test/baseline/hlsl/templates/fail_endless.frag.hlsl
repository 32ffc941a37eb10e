// ARGS: -V -C --amb
template <int N> struct Deeper { static const int value = Deeper<N + 1>::value; };
// EXPECT: error: templates are instantiated more than 64 levels deep, or more than 65536 times
float4 main() : SV_Target { return Deeper<0>::value; }
