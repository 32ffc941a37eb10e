// ARGS: -spirv -T ms_6_5 -E Lines -fspv-target-env=vulkan1.3
// The outputs of the function that is not the entry point leave no trace, though a helper serves both.
// CHECK-NOT: PrimitiveTriangleIndicesEXT
// CHECK-COUNT-1: BuiltIn Position
// CHECK-COUNT-1: Location 0
struct Vertex { float4 position : SV_Position; float shade : SHADE; };

void fill(out vertices Vertex corners[3], uint lane) {
    corners[lane].position = lane;
    corners[lane].shade = 0.5;
}

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void Triangles(uint lane : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 faces[1]) {
    SetMeshOutputCounts(3, 1);
    fill(corners, lane);
    faces[0] = uint3(0, 1, 2);
}

[numthreads(3, 1, 1)] [outputtopology("line")]
void Lines(uint lane : SV_GroupIndex, out vertices Vertex corners[3], out indices uint2 edges[2]) {
    SetMeshOutputCounts(3, 2);
    fill(corners, lane);
    edges[lane % 2] = uint2(lane, 2);
}
