// ARGS: -spirv -T cs_6_5 -fspv-target-env=vulkan1.2
[[vk::ext_capability(4472), vk::ext_extension("SPV_KHR_ray_query"), vk::ext_type_def(7, 4472)]]
void defineQuery();
[[vk::ext_instruction(4474)]] void terminate([[vk::ext_reference]] vk::ext_type<7> query);
[[vk::ext_instruction(124)]] vk::ext_result_id<uint> bitsOf(float value);
RWStructuredBuffer<uint> data;

[numthreads(1.0, 1, 1)] void main() {
    defineQuery();
    vk::ext_type<7> query;
    // CHECK: OpTypeRayQueryKHR
    terminate(query);
    // CHECK: OpRayQueryTerminateKHR %query
    data[0] = bitsOf(data[1]);
}
