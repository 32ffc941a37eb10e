[[vk::binding(0)]] StructuredBuffer<int> inputs;
[[vk::binding(1)]] RWStructuredBuffer<float4> outputs;
[[vk::binding(2)]] Texture2D textures[2];
[[vk::binding(3)]] SamplerState nearest;
[[vk::binding(4)]] SamplerState blend;
[[vk::binding(8)]] Texture2D<float> depths;
[[vk::binding(9)]] SamplerComparisonState less;
[[vk::binding(10)]] Texture2DArray<float2> layers;
struct Look { Texture2D image; SamplerState how; float4 at(float2 texel) { return image.SampleLevel(how, texel / 4, 0); } };
[numthreads(1, 1, 1)] void main() {
    const int one = inputs[0];
    outputs[0] = textures[0][uint2(3, one)];
    outputs[1] = textures[1].Load(int3(0, one, one), int2(1, -1));
    outputs[2] = textures[0].mips[one][uint2(1, 0)];
    Look look = {textures[0], nearest};
    look.image = textures[1];
    look.how = blend;
    outputs[3] = look.at(float2(2, 1.5));
    outputs[4] = textures[0].SampleGrad(nearest, 0.75, float2(1, 0), float2(0, 1));
    outputs[5] = textures[0].GatherGreen(nearest, 0.5);
    outputs[6] = textures[0].GatherRed(nearest, 0.5, int2(one, 0));
    float4 size;
    layers.GetDimensions(one, size.x, size.y, size.z, size.w);
    outputs[7] = size;
    outputs[8] = float4(layers.Load(int4(2, 3, one, 0)), depths.Load(int3(0, one, 0)),
                        depths.SampleCmpLevelZero(less, float2(0.125, 0.625), 0.4));
    outputs[9] = depths.GatherCmp(less, 0.5, 0.35);
}
// INPUT: 1
// OUTPUT: 3. 1. 0. 0.  1. 0. 1. 1.  1. 0. 1. 0.  1.5 1. 0. 1.  0. 0. 2. 0.  2. 2. 1. 1.  2. 3. 3. 2.
// OUTPUT: 2. 2. 2. 3.  2. 3. 0.25 1.  1. 1. 1. 0.
