// ARGS: -V -C --amb
float pick(float value) { return 11; }
float pick(half value) { return 22; }
min16float4 main(half4 full : COLOR, min16int count : COUNT) : SV_Target { return full * count * pick(full.x * 2); }
// CHECK: OpDecorate %count RelaxedPrecision
// CHECK-NOT: {{OpDecorate %full\w* RelaxedPrecision}}
// CHECK: %float_22
// CHECK-NOT: Float16
