// ARGS: -spirv -T cs_6_0 -HV 202x -fspv-target-env=vulkan1.1 -fcgl
#if !defined(__hlsl_dx_compiler) || __SPIRV_MINOR_VERSION__ != 3 || __HLSL_VERSION <= 2021
#error a predefined macro is wrong
#endif
#define ROW_MAJOR _Pragma("pack_matrix(row_major)")
ROW_MAJOR
cbuffer Constants { float2x2 turn; };
RWStructuredBuffer<float> result;
static_assert(sizeof(1.0) == 4, "a literal is a float");
[numthreads(1, 1, 1)] void main() { result[0] = turn[0][1]; }
// CHECK: ColMajor
