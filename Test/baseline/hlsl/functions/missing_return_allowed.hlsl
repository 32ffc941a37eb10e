// ARGS: -spirv -T ps_6_0 -Wno-return-type
// ARGS: -spirv -T ps_6_0 -Wno-everything
// ARGS: -spirv -T ps_6_0 -DPRAGMA
#ifdef PRAGMA
#pragma dxc diagnostic ignored "-Wreturn-type"
#endif
RWBuffer<uint> counts;
uint count() { counts[0] += 1; }
float4 main() : SV_Target {
    count();
    return 1;
}
// CHECK: OpImageWrite
