// ARGS: -V -C --amb
struct Push { float2 scale; [[vk::offset(32)]] float bias; };
[[vk::push_constant]] Push push;
[[vk::constant_id(7)]] const int rounds = 3;
[[vk::binding(4, 2), vk::counter_binding(9)]] AppendStructuredBuffer<float> log;
[[vk::image_format("rgba8")]] RWTexture2D<float4> image;
[[vk::input_attachment_index(1)]] SubpassInput previous;
struct Colours {
    [[vk::location(0), vk::index(0)]] float4 first : SV_Target0;
    [[vk::location(0), vk::index(1)]] float4 second : SV_Target1;
};
[earlydepthstencil] Colours main([[vk::location(5)]] float2 uv : UV, [[vk::builtin("HelperInvocation")]] bool helps : H) {
    log.Append(push.bias * rounds);
    Colours colours = {image[uv * push.scale], previous.SubpassLoad() * helps};
    return colours;
}
// CHECK: EarlyFragmentTests
// CHECK: OpMemberDecorate %push 1 Offset 32
// CHECK: PushConstant
// CHECK: OpDecorate %rounds SpecId 7
// CHECK: {{OpDecorate %log_count\S* Binding 9}}
// CHECK: {{OpDecorate %log_count\S* DescriptorSet 2}}
// CHECK: 2 Rgba8
// CHECK: InputAttachmentIndex 1
// CHECK: OpDecorate %uv Location 5
// CHECK: Index 1
// CHECK: BuiltIn HelperInvocation
