// ARGS: -V -HV 2021
struct Light { float power; };
template <typename T> T larger(T a, T b) { return a; }
template <typename T> T larger(vector<T, 2> a, T b) { return b; }
float4 main() : SV_Target { return larger((Light)0, 1.0f); }
// EXPECT: error: no overload of 'larger' takes (Light, float)
