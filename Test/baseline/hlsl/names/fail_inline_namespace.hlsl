// ARGS: -spirv -T ps_6_0
float pick(float x) { return 1; }
inline namespace Current {
// EXPECT: error: HLSL has no inline namespaces
float pick(int x) { return 2; }
}
float4 main() : SV_Target { return pick(1); }
