// ARGS: -V --target-env vulkan1.3 --invert-y
struct Vertex { float4 position : SV_Position; bool lit : L; };
struct Primitive { bool isCulled : SV_CullPrimitive; float3 colour : C; };
struct Payload { float4 corners[3]; };
[outputtopology("triangle")] [numthreads(3, 1, 1)]
void main(uint i : SV_GroupIndex, in payload Payload given, out vertices Vertex made[3],
          out indices uint3 triangles[1], out primitives Primitive faces[1]) {
    SetMeshOutputCounts(3, 1);
    made[i].position = given.corners[i];
    made[i].lit = i == 0;
    triangles[0] = uint3(0, 1, 2);
    Primitive face = {false, 1, 0, 0};
    faces[0] = face;
}
// CHECK: OutputVertices 3
// CHECK: {{OutputPrimitives\w+ 1}}
// CHECK: BuiltIn PrimitiveTriangleIndicesEXT
// CHECK: OpDecorate %faces_colour PerPrimitive
// CHECK: TaskPayloadWorkgroupEXT
