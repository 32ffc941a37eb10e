// ARGS: -spirv -T ps_6_0 -fspv-reflect
struct Light { float4 colour; };
cbuffer Frame { float time; };
ConstantBuffer<Light> sun;
[[vk::push_constant]] Light pushed;
RWStructuredBuffer<uint2> pairs;
ByteAddressBuffer bytes;
Texture2DMS<float4, 8> samples;
float4 main(float2 uv : TexCoord3) : SV_Target1 {
    return time + sun.colour + pushed.colour + pairs[pairs.IncrementCounter()].x + bytes.Load(0) + samples.Load(uv, 0);
}
// CHECK: "type.Frame"
// CHECK: "type.ConstantBuffer.Light"
// CHECK: "type.PushConstant.Light"
// CHECK: "type.RWStructuredBuffer.v2uint"
// CHECK: "type.ACSBuffer.counter"
// CHECK: "type.ByteAddressBuffer"
// CHECK: "in.var.TexCoord3"
// CHECK: "out.var.SV_Target1"
// CHECK: UserSemantic "TexCoord3"
// CHECK: OpDecorateId %pairs CounterBuffer %counter_var_pairs
// CHECK: UserTypeGOOGLE "cbuffer"
// CHECK: UserTypeGOOGLE "constantbuffer:<Light>"
// CHECK: UserTypeGOOGLE "texture2dms:<float4,8>"
