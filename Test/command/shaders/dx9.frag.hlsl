sampler2D albedo;
float4 main(float2 uv : TEXCOORD0) : COLOR { return tex2D(albedo, uv); }
