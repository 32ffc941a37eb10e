// ARGS: -spirv -T ps_6_1 -fspv-target-env=vulkan1.1
// ARGS: -V -D -S frag --target-env vulkan1.1
float4 main(float2x2 frame : FRAME, float2 uv[3] : UV, nointerpolation float corners[2] : CORNER,
            nointerpolation uint layer : LAYER) : SV_Target {
    return float4(mul(EvaluateAttributeAtSample(frame, 1), EvaluateAttributeCentroid(frame._11_22)),
                  EvaluateAttributeCentroid(uv[layer].y), GetAttributeAtVertex(corners[layer], 2));
}
// CHECK-COUNT-2: InterpolateAtSample
// CHECK: InterpolateAtCentroid
// CHECK: PerVertexKHR
