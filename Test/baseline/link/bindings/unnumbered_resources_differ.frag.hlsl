// ARGS: -V
Texture2D unused;
Texture2D albedo;
SamplerState linearly;
Texture2D normals;
Texture2D numbered : register(t1);
cbuffer Tint { float4 tint; };
Texture2D elsewhere : register(space1);
float4 main() : SV_Target {
    return albedo.Sample(linearly, 0) * normals.Load(0) * numbered.Load(0) * tint * elsewhere.Load(0);
}
// CHECK: OpDecorate %albedo Binding 0
// CHECK: OpDecorate %linearly Binding 0
// CHECK: OpDecorate %numbered Binding 1
// CHECK: OpDecorate %normals Binding 2
// CHECK: OpDecorate %_ Binding 3
// CHECK: OpDecorate %elsewhere Binding 0
