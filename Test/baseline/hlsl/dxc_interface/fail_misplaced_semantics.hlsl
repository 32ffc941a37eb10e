// ARGS: -spirv -T lib_6_4
[shader("vertex")]
float4 place(float4 position : SV_Position,
             uint rate : SV_ShadingRate,
             // EXPECT: error: 'SV_ShadingRate' cannot be an input of a vertex shader
             out uint instance : SV_InstanceID,
             out float depth : SV_Depth) : SV_Position {
             // EXPECT: error: 'SV_Depth' cannot be an output of a vertex shader
    return position;
}

[shader("pixel")]
float4 shade(uint instance : SV_InstanceID, uint vertex : SV_VertexID,
// EXPECT: error: 'SV_VertexID' cannot be an input of a fragment shader
             out float glow : GLOW) : SV_Target {
             // EXPECT: error: 'GLOW' cannot be an output of a fragment shader
    return 0;
}
