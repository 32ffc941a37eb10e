// ARGS: -V -C --amb
float loose;
StructuredBuffer<float> readOnly;
Texture2D picture;
RWTexture2D<float2> target;
void give(out float value) { value = 1; }
float4 main(const float4 fixed : V, float2x2 m : M) : SV_Target {
    const float one = 1;
    one = 2;
    // EXPECT: error: cannot write to this: it is const
    fixed.x = 1;
    // EXPECT: error: cannot write to this: it is const
    loose = 1;
    // EXPECT: error: cannot write to this: it is a uniform; a global that can change needs 'static'
    readOnly[0] = 1;
    // EXPECT: error: cannot write to this: the buffer is read-only
    picture[int2(0, 0)] = 1;
    // EXPECT: error: cannot write to this: the texture is read-only
    target[int2(0, 0)].xx = 1;
    // EXPECT: error: cannot write to this: its swizzle repeats a component
    m._11_22_11 = 1;
    // EXPECT: error: cannot write to this: its swizzle repeats a component
    give(one + m._11);
    // EXPECT: error: cannot write to this: it is not a variable
    int local;
    InterlockedAdd(local, 1);
    // EXPECT: error: an atomic operation needs a whole scalar in groupshared memory, a buffer or a texture
    return 0;
}
