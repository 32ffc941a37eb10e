// ARGS: -spirv -T ps_6_0 -fspv-flatten-resource-arrays
Buffer<float4> grid[2][3];
Buffer<float4> after;
float4 main() : SV_Target { return grid[1][1][0] + after[0]; }
// CHECK: "grid[4]"
// CHECK: OpDecorate %grid_4_ Binding 4
// CHECK: OpDecorate %after Binding 6
