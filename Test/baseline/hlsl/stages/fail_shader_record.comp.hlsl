// ARGS: -V --amb --target-env vulkan1.2
struct Record { float value; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record; // EXPECT: error: 'shader_record_ext'
RWStructuredBuffer<float> results;
[numthreads(1, 1, 1)] void main() { results[0] = record.value; }
