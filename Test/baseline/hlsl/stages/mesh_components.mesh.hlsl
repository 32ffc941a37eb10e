// ARGS: -V --target-env vulkan1.2 --invert-y
// Outputs that are flipped or packed are written without being read.
struct Vertex { float4 position : SV_Position; float first : SV_ClipDistance0; float2 others : SV_ClipDistance1; };
[outputtopology("triangle")] [numthreads(3, 1, 1)]
void main(uint thread : SV_GroupIndex, out vertices Vertex points[3], out indices uint3 corners[1]) {
    SetMeshOutputCounts(3, 1);
    points[thread].position.yx = float2(thread, 5);
    points[thread].others.y = 7;
}
// CHECK: OpFNegate
// CHECK: {{OpAccessChain .* %points_first .* %int_2$}}
// CHECK-NOT: OpLoad %float
// CHECK-NOT: OpLoad %v4float
