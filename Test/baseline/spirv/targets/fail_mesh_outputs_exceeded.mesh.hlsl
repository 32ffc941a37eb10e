// ARGS: -V -T ms_6_5 --target-env vulkan1.3
struct Vertex { float4 position : SV_Position; };
[outputtopology("triangle")] [numthreads(1, 1, 1)]
void main(out vertices Vertex corners[3], out indices uint3 triangles[1]) { SetMeshOutputCounts(4, 1); }
// EXPECT: error: this is more vertices or primitives than the mesh shader declares
