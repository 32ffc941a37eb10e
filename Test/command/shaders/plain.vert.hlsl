#ifndef SCALE
#define SCALE 2.0
#endif
ByteAddressBuffer bytes : register(t0);
float4 main(float4 position : POSITION, uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
    return position * SCALE + asfloat(bytes.Load(vertex + instance));
}
