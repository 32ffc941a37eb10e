// ARGS: -spirv -T ps_6_6 -fspv-target-env=vulkan1.3
float main() : SV_Target { return IsHelperLane(); }
// CHECK: BuiltIn HelperInvocation
// CHECK: Volatile
// CHECK-NOT: DemoteToHelperInvocation
