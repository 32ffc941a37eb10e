// ARGS: -V -C --amb
min16float4 main(half4 colour : COLOR, min16int count : COUNT) : SV_Target { return colour * count; }
// CHECK: OpDecorate %colour RelaxedPrecision
// CHECK-NOT: Float16
