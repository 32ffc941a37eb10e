// ARGS: -spirv -T cs_6_0
RWTexture2D<min16float4> narrow;
RWTexture2D<float3> three;
RWBuffer<uint2> pairs;
[numthreads(1, 1, 1)] void main() { narrow[uint2(0, 0)] = 1; three[uint2(0, 0)] = 1; pairs[0] = 1; }
// CHECK: 2 Rgba16f
// CHECK: 2 Unknown
// CHECK: 2 Rg32ui
