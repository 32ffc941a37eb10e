// ARGS: -spirv -T ps_6_1
[[vk::ext_builtin_input(16)]] static const float2 pointCoord;
float third(float value);
float main(nointerpolation float read : A, nointerpolation float other : B) : SV_Target {
    return third(read) + other + EvaluateAttributeCentroid(pointCoord).x;
}
float third(float value) { return GetAttributeAtVertex(value, 2); }
// CHECK-COUNT-2: PerVertexKHR
// CHECK: InterpolateAtCentroid %pointCoord
