// ARGS: -V -T vs_6_8
float4 main(uint instance : SV_StartInstanceLocation, uint vertex : SV_StartVertexLocation) : SV_Position {
    return instance + vertex;
}
// CHECK: BuiltIn BaseInstance
// CHECK: BuiltIn BaseVertex
