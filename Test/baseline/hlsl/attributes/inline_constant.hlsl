// ARGS: -spirv -T cs_6_0
[[vk::ext_instruction(/* OpConstant */ 43)]] float fromBits([[vk::ext_literal]] uint bits);
RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)] void main() {
    int before = 0;
    result[--before] = fromBits(0x40000000);
}
// CHECK: OpConstant %float 2
// CHECK: OpConstant %uint 4294967295
