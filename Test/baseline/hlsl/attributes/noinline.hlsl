// ARGS: -spirv -T ps_6_0
[noinline] float kept(float x) { return x * x + 1; }
float inlined(float x) { return x * 3; }
float main(float x : X) : SV_Target { return kept(inlined(x)); }
// CHECK: OpFunctionCall %float %kept
// CHECK: %kept = OpFunction %float DontInline
// CHECK-NOT: %inlined
