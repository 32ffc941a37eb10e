// ARGS: -V --hlsl-iomap --stb 10 --suavb 20 --rsb t5 4 7
// ARGS: -V -fvk-t-shift 10 all -fvk-u-shift 20 0 --rsb t5 4 7
StructuredBuffer<float> source : register(t1);
Buffer<float> moved : register(t5);
RWTexture2D<float> target : register(u1);
[numthreads(1, 1, 1)] void main() { target[uint2(0, 0)] = source[0] + moved[0]; }
// CHECK: %source{{\w*}} Binding 11
// CHECK: %target Binding 21
// CHECK: %moved DescriptorSet 4
// CHECK: %moved Binding 17
