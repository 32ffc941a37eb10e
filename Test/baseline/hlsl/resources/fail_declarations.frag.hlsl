// ARGS: -V -C --amb
cbuffer Overlapping { float4 a : packoffset(c0); float b : packoffset(c0.y); };
// EXPECT: error: 'b' overlaps another member
[[vk::push_constant]] float lone;
// EXPECT: error: push constants and shader records must be structs without resources, not 'float'
groupshared Texture2D shared_picture;
// EXPECT: error: 'Texture2D<float4>' holds a resource and cannot be groupshared
[[vk::constant_id(1)]] const float2 pair = 1;
// EXPECT: error: a specialization constant is a global scalar with a constant initializer
[[vk::constant_id(2)]] const int first = 1;
[[vk::constant_id(2)]] const int second = 1;
// EXPECT: error: the constant id 2 is already in use
RayQuery<0> query;
// EXPECT: error: a RayQuery must be local or static
struct Holder { Texture2D picture; };
Holder crowd[100000];
// EXPECT: error: 'Holder[100000]' would be split into too many variables
Texture2D grid[2][2], wide[2][2000];
SamplerState plain;
SamplerComparisonState comparer;
StructuredBuffer<int> numbers;
[[vk::ext_storage_class(6)]] RWStructuredBuffer<int> placed;
float4 main(float2 uv : UV) : SV_Target {
    uint status;
    Texture2D row[2000] = wide[0];
    // EXPECT: error: this array can be used only one element at a time
    tex2D(plain, uv);
    // EXPECT: error: 'tex2D' needs --hlsl-dx9-compatible, which joins each sampler to a texture
    grid[0][0].SampleCmp(plain, uv, 0);
    // EXPECT: error: no overload of 'SampleCmp' takes (SamplerState, float2, int)
    grid[0][0].GatherCmpGreen(comparer, uv, 0);
    // EXPECT: error: comparing another component than red is not supported on Vulkan
    numbers.Load(0, status);
    // EXPECT: warning: Vulkan cannot tell whether a buffer's memory is resident
    numbers.Append(1);
    // EXPECT: error: 'StructuredBuffer<int>' has no member named 'Append'
    placed.IncrementCounter();
    // EXPECT: error: cannot tell which counter belongs to this buffer
    return vk::RawBufferLoad<float>(0, 3);
    // EXPECT: error: an alignment must be a power of two
}
