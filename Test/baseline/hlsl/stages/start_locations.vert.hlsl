// ARGS: -V
float4 main(uint first : SV_StartInstanceLocation, // EXPECT: warning: is given a location, as in glslang
            float4 position : SV_Positon) : SV_Position { // EXPECT: warning: 'SV_Positon' is no system value
    return position + first;
}
// EXPECT-ANYWHERE: note: did you mean 'SV_POSITION'?
// CHECK: OpDecorate %first Location 0
// CHECK: OpDecorate %position Location 1
