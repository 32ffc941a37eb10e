// ARGS: -V --amb
struct Material { Texture2D base; };
float4 main() : SV_Target {
    Material material;
    return material.base.Load(0);
    // EXPECT: error: this uses a resource variable that has not been given a resource
}
