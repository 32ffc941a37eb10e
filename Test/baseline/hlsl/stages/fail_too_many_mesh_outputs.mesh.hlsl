// ARGS: -V --target-env vulkan1.2
struct Vertex { float4 position : SV_Position; };
[outputtopology("triangle")] [numthreads(1, 1, 1)]
void main(out vertices Vertex made[3], out indices uint3 corners[1]) {
    SetMeshOutputCounts(4, 1); // EXPECT: error: more vertices or primitives than the mesh shader declares
}
