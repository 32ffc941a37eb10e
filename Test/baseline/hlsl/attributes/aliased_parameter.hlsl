// ARGS: -spirv -T cs_6_0
// Both parameters are the caller's variable, so the second store is the one that is read.
RWStructuredBuffer<int> data;
int overwrite([[vk::ext_decorate(20)]] inout int a, [[vk::ext_decorate(20)]] inout int b) {
    a = 1;
    b = 2;
    return a;
}
[numthreads(1, 1, 1)] void main() {
    int both = 0;
    data[0] = overwrite(both, both);
    // CHECK: OpStore {{.*}} %int_2
}
