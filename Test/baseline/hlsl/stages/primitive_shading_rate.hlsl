// ARGS: -spirv -T ms_6_5 -fspv-target-env=vulkan1.3
// The rates are an array of their own, for which an older SPIRV-Tools must not have the module refused.
struct Vertex { float4 position : SV_Position; };
struct Primitive { uint rate : SV_ShadingRate; };

[outputtopology("triangle")]
[numthreads(1, 1, 1)]
void main(out vertices Vertex points[3], out primitives Primitive faces[1], out indices uint3 corners[1]) {
    SetMeshOutputCounts(3, 1);
    points[0].position = 0;
    faces[0].rate = 5;
    corners[0] = uint3(0, 1, 2);
}
// CHECK: BuiltIn PrimitiveShadingRateKHR
