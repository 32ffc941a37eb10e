// ARGS: -spirv -T ps_6_7 -fspv-target-env=vulkan1.2 -fcgl
// VALIDATE-FROM: 2024
RasterizerOrderedTexture2D<uint> layers;
[WaveOpsIncludeHelperLanes] void main(uint index : SV_SampleIndex) { layers[uint2(0, 0)] = WaveActiveSum(index); }
// CHECK: MaximallyReconvergesKHR
// CHECK: RequireFullQuadsKHR
// CHECK: SampleInterlockOrderedEXT
