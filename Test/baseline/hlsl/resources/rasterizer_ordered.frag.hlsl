// ARGS: -V -C --amb
RasterizerOrderedTexture2D<float> depth;
void main(float4 position : SV_Position) { depth[position.xy] += position.z; }
// CHECK: PixelInterlockOrderedEXT
// CHECK: OpDecorate %depth Coherent
// CHECK: OpBeginInvocationInterlockEXT
// CHECK-THEN: OpEndInvocationInterlockEXT
