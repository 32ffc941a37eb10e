// ARGS: -V --amb -e shade
#pragma pack_matrix(diagonal)
// EXPECT: warning: expected 'pack_matrix(row_major)' or 'pack_matrix(column_major)'; using the latter
string author = "anyone";
float gain <string label = "Gain"; float range[2] = {0, 1};> = 1;
// EXPECT: warning: the initializer of 'gain' is ignored, as it is a uniform; is 'static' missing?
Texture2D picture <string file = "a.png";>;
SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; };
sampler old = sampler_state { MinFilter = Linear; };
BlendState additive { BlendEnable[0] = TRUE; };
[RootSignature("RootFlags(0), " "SRV(t0)")]
float4 shade(float2 uv : TEXCOORD) : SV_Target { return picture.Sample(smooth, uv) * gain; }
technique11 Main { pass P0 { SetPixelShader(CompileShader(ps_5_0, shade())); } }
// CHECK: OpImageSampleImplicitLod
