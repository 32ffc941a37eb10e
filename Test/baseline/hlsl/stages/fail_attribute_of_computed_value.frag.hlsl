// ARGS: -V -C --amb
float4 main(float4 colour : C) : SV_Target { return EvaluateAttributeAtCentroid(colour * 2); }
// EXPECT: error: 'EvaluateAttributeAtCentroid' needs an unchanged input of the pixel shader, which to read a vertex's must be 'nointerpolation'
