// ARGS: -spirv -T cs_6_2 -Zpr
// As in DXC, -Zpr does not reach a byte-address buffer: the second element of the first row is the fourth word.
ByteAddressBuffer source;
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() { result[0] = source.Load<float3x3>(0)[0][1]; }
// CHECK: %source %int_0 %int_3
