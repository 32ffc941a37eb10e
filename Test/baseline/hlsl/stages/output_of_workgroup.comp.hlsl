// ARGS: -V
[numthreads(1, 1, 1)] float4 main() : SV_Target { return 1; } // EXPECT: warning: nothing receives this output
// CHECK-NOT: Output
