// ARGS: -V -C -HV 2021
float4 main(float4 v : V) : SV_Target {
    bool4 both = v > 0 && v < 1;
    // EXPECT: error: in HLSL 2021 '&&' needs scalars; use and()
    for (int i = 0; i < 2; ++i) {}
    v += i;
    // EXPECT: error: undeclared variable 'i'
    return v > 0 ? v : 0;
    // EXPECT: error: in HLSL 2021 '?:' needs scalars; use select()
}
