// ARGS: -spirv -T ps_6_0
#define QUIETLY(code) _Pragma("dxc diagnostic push") _Pragma("dxc diagnostic ignored \"-Wconversion\"") \
    code _Pragma("dxc diagnostic pop")

float4 main(float4 color : COLOR) : SV_Target {
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wconversion"
    float3 a = color;
#pragma dxc diagnostic error "-Wconversion"
    float2 b = color;
    // EXPECT: error: 'float4' is implicitly truncated to 'float2'
#pragma dxc diagnostic pop
    float3 c = color;
    // EXPECT: warning: 'float4' is implicitly truncated to 'float3'
    QUIETLY(float2 d = color;)
    // EXPECT: warning: 'float4' is implicitly truncated to 'float2'
    return float4(a + c, b.x + d.x);
}
