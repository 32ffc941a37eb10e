// ARGS: -spirv -T ps_6_0
// ARGS: -spirv -T ps_6_0 -Wno-return-type -Wreturn-type
#pragma dxc diagnostic push
#pragma dxc diagnostic warning "-Wreturn-type"
uint tolerated() {}
// EXPECT: warning: 'tolerated' never returns a value
#pragma dxc diagnostic pop
uint refused() {}
// EXPECT: error: 'refused' never returns a value
float4 main() : SV_Target { return 1; }
