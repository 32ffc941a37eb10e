// ARGS: -spirv -T ps_6_0
float4 main(
    float nameless, // EXPECT: error: 'nameless' needs a semantic
    float first : UV,
    float second : UV, // EXPECT: error: the semantic 'UV' is used twice
    centroid int whole : WHOLE, // EXPECT: error: cannot be interpolated
    [[vk::builtin("DrawIndex")]] int draw : DRAW, // EXPECT: error: has no such input
    [[vk::index(0)]] float blended : BLENDED // EXPECT: error: the attribute 'index' does not apply
) : SV_Target { return 0; }
