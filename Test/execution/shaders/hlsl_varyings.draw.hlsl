struct Extras { nointerpolation int first : FIRST; nointerpolation float2x2 weights : WEIGHTS; };
struct Varyings { float2 pixel : PIXEL; float4 position : SV_Position; Extras extras; };
#ifdef VERT
Varyings main(float4 position : POSITION, uint index : SV_VertexID) {
    Varyings result = {(position.xy + 1) * 2, position, {index + 4, float2x2(1, 2, 3, 4)}};
    return result;
}
#else
[[vk::binding(2)]] Texture2D image;
[[vk::binding(3)]] SamplerState nearest;
float4 main(Varyings input) : SV_Target {
    const float sampled = image.Sample(nearest, input.pixel / 4).x + image.SampleBias(nearest, input.pixel / 4, 1).z * 10;
    const float step = ddy(input.pixel.y);
    clip(int(input.position.x) == 2 ? -1 : 1);
    return float4(input.pixel, input.extras.first + input.extras.weights[1][0], sampled + step * 10);
}
#endif
// INPUT: -1. -1. 0. 1.  3. -1. 0. 1.  -1. 3. 0. 1.
// COLORS: 0.5 0.5 7. 20.  1.5 0.5 7. 21.  0. 0. 0. 0.  3.5 0.5 7. 23.
// COLORS: 0.5 1.5 7. 20.
