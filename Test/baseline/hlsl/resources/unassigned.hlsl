// ARGS: -spirv -T cs_6_0
RWStructuredBuffer<int> data;
[numthreads(1, 1, 1)] void main() {
    RWStructuredBuffer<int> buffer;
    RWTexture2D<float> image;
    buffer[0] = 1;
    // EXPECT-ANYWHERE: warning: this resource variable has not been given a resource
    image[uint2(0, 0)] = 2;
    data[0] = 3;
    // CHECK-COUNT-1: OpStore
    // CHECK-NOT: OpImageWrite
}
