// ARGS: -V -C --amb
struct S { float x; };
float4 main(float4 v : V, float2x2 m : M) : SV_Target {
    S s;
    float3 widened = v.xy;
    // EXPECT: error: cannot convert 'float2' to 'float3'
    float2 cut = v;
    // EXPECT: warning: 'float4' is implicitly truncated to 'float2'
    s = (S[2])s;
    // EXPECT: error: cannot cast 'S' to 'S[2]'
    v = float4(1, 2, 3);
    // EXPECT: error: 'float4' takes 4 elements, not 3
    float2 few = {1};
    // EXPECT: warning: too few elements for 'float2'; the rest are zero
    float2 many = {1, 2, 3};
    // EXPECT: error: 'float2' takes 2 elements, not 3
    v = ~v;
    // EXPECT: error: '~' does not apply to 'float4'
    v = v & 1;
    // EXPECT: error: '&' does not apply to 'float4' and 'int'
    v = s + 1;
    // EXPECT: error: '+' does not apply to 'S' and 'int'
    v = v.xg;
    // EXPECT: error: 'xg' selects no components of 'float4'
    v = m._33;
    // EXPECT: error: '_33' selects no components of 'float2x2'
    v = s[0];
    // EXPECT: error: 'S' cannot be indexed
    v = v[v];
    // EXPECT: error: an index must be a scalar, not 'float4'
    v = v[4];
    // EXPECT: error: index 4 is out of range for 'float4'
    if (v) {}
    // EXPECT: error: a condition must be a scalar, not 'float4'; use any() or all()
    switch (v) {}
    // EXPECT: error: a switch needs a scalar, not 'float4'
    switch (1) { case s.x: break; }
    // EXPECT: error: a case label must be an integer constant
    return (float[300000])v.x;
    // EXPECT: error: this fills or takes apart 'float[300000]', which is possible only up to 262144 scalars
}
