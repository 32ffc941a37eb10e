// ARGS: -spirv -T cs_6_0
float4x4 view;
[numthreads(1, 1, 1)] void main() {
    float4x4 m = 0;
    (int3x3)m = 1;
    // EXPECT: error: cannot write to this
    (float3x3)view = 1;
    // EXPECT: error: cannot write to this
    (float3x3)(m + m) = 1;
    // EXPECT: error: cannot write to this
}
