// ARGS: -spirv -T ps_6_0
RWByteAddressBuffer least;
void main(float value : VALUE) { least.InterlockedMin(0, value); }
// CHECK: OpConvertFToS
// CHECK: OpAtomicSMin
