// ARGS: -V -C --amb
Texture2DArray layers;
TextureCube sky;
Texture2DMS<float4> samples;
vk::SampledTexture2D<float4> combined;
SamplerState smooth;
SamplerComparisonState comparer;
float4 main(float3 p : P, int2 shift : S) : SV_Target {
    uint width, height, count, levels, status;
    layers.GetDimensions(1, width, height, count, levels);
    float4 sum = width + levels + layers.CalculateLevelOfDetail(smooth, p.xy);
    sum += layers.SampleBias(smooth, p, 1, int2(1, 1), 2, status) * CheckAccessFullyMapped(status);
    sum += layers.SampleCmpLevel(comparer, p, 0.5, 2) + sky.SampleGrad(smooth, p, p, p);
    sum += layers.GatherBlue(smooth, p, shift) + layers.GatherCmp(comparer, p, 0.5);
    sum += layers.GatherRed(smooth, p, int2(0, 0), int2(1, 0), int2(0, 1), int2(2, 2));
    sum += samples.sample[1][shift] + samples.GetSamplePosition(1).x + combined.SampleLevel(p.xy, 0);
    return sum;
}
// CHECK: OpImageQuerySizeLod
// CHECK: OpImageQueryLevels
// CHECK: OpImageQueryLod
// CHECK: {{OpImageSparseSampleImplicitLod .* Bias.ConstOffset.MinLod}}
// CHECK: {{OpImageSampleDrefExplicitLod .* Lod %float_2}}
// CHECK: {{OpImageSampleExplicitLod .* Grad}}
// CHECK: {{OpImageGather .* %int_2 Offset}}
// CHECK: OpImageDrefGather
// CHECK: ConstOffsets
// CHECK: {{OpImageFetch .* Sample %int_1}}
// CHECK: OpImageQuerySamples
