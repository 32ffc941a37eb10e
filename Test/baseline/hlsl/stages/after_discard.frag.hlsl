// ARGS: -V
float4 main(float4 late : A) : SV_Target { discard; return late; }
// CHECK: OpKill
// CHECK-NOT: %late
