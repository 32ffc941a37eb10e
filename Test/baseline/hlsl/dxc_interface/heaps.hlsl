// ARGS: -spirv -T ps_6_6
// The heap that is named decides the binding, and a heap that only unreached code reads takes none.
Texture2D first;
// CHECK: OpDecorate %SamplerDescriptorHeap Binding 1
// CHECK-NOT: ResourceDescriptorHeap
float4 unreached() { Texture2D map = ResourceDescriptorHeap[0]; return map[uint2(0, 0)]; }

float4 main() : SV_Target {
    (void)ResourceDescriptorHeap[1];
    Texture2D map = SamplerDescriptorHeap[2];
    return map[uint2(0, 0)] + first[uint2(0, 0)];
}
