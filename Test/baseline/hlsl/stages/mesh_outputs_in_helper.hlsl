// ARGS: -spirv -T ms_6_5 -fspv-target-env=vulkan1.2 -fcgl
struct Vertex { float4 position : SV_Position; };
void fill(uint index, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    corners[index].position = index;
    triangles[0] = uint3(0, 1, 2);
}
[outputtopology("triangle")] [numthreads(3, 1, 1)]
void main(uint index : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    fill(index, corners, triangles);
}
// CHECK: BuiltIn PrimitiveTriangleIndicesEXT
