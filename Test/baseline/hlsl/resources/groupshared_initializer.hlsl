// ARGS: -spirv -T cs_6_0
groupshared uint total = 7;
// EXPECT: warning: the initializer of 'total' is ignored, as groupshared memory starts undefined
RWStructuredBuffer<uint> results;
[numthreads(1, 1, 1)] void main() {
    results[0] = total;
}
// CHECK-NOT: %uint_7
