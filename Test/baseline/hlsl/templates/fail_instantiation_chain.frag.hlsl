// ARGS: -V -C --amb
template <typename T> T inner(T value) { return value.missing; }
// EXPECT: error: 'missing' selects no components of 'float4'
template <typename T> T outer(T value) { return inner(value); }
float4 main(float4 v : V) : SV_Target { return outer(v); }
