// ARGS: -spirv -T ps_6_6 -fspv-target-env=vulkan1.3
// What a header declares costs a shader nothing until the shader uses it.
struct Unused { [[vk::ext_extension("SPV_KHR_terminate_invocation")]] int field; };
// CHECK-NOT: SPV_KHR_terminate_invocation
struct Inner { [[vk::ext_extension("SPV_KHR_expect_assume")]] int field; };
struct Outer { Inner inner[2]; };
// CHECK: OpExtension "SPV_KHR_expect_assume"
[[vk::ext_extension("SPV_KHR_fragment_shading_rate"), vk::ext_capability(4422), vk::ext_builtin_input(4444)]]
static const int rate;
// CHECK: OpExtension "SPV_KHR_fragment_shading_rate"
[[vk::ext_extension("SPV_EXT_shader_stencil_export"), vk::ext_capability(5013), vk::ext_builtin_output(5014)]]
static int stencil;
// CHECK-NOT: Stencil
RasterizerOrderedBuffer<float> ordered;
Buffer<double> wide;

void unreached() {
    vk::ext_execution_mode(9);
    // CHECK-NOT: EarlyFragmentTests
    ordered[0] = (float)wide[0];
    // CHECK-NOT: Interlock
    stencil = 1;
}

float4 main() : SV_Target {
    Outer outer = (Outer)rate;
    return outer.inner[1].field;
}
