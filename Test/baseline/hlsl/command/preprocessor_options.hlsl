// ARGS: -spirv -T ps_6_0 -O0 -flegacy-macro-expansion -ignore-line-directives
#define JOIN(a, b) a##b
#define DIGIT 7
#line 900
float4 main() : SV_Target {
    return float4(JOIN(DIGIT, DIGIT), __LINE__, 0, 0);
    // CHECK: OpConstant %float 77
    // CHECK: OpConstant %float 6
}
