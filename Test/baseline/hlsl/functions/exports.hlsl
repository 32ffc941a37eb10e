// ARGS: -spirv -T lib_6_3 -fspv-target-env=universal1.5 -fcgl
export float twice(float value) { return 2 * value; }
// CHECK: LinkageAttributes "twice" Export
// CHECK-NOT: OpEntryPoint
// CHECK-NOT: RayTracing
