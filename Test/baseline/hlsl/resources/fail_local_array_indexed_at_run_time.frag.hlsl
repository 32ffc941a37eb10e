// ARGS: -V -C --amb
Texture2D near, far;
float4 main(int3 at : AT) : SV_Target {
    Texture2D both[2] = {near, far};
    return both[at.z].Load(at);
    // EXPECT: error: cannot tell at compile time which resource this holds, as Vulkan requires
}
