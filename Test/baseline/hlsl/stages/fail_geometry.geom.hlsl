// ARGS: -V -C --amb
struct Vertex { float4 position : SV_Position; };
[maxvertexcount(1)] void main(triangle Vertex corners[2], inout PointStream<Vertex> stream) {}
// EXPECT: error: this primitive needs an array of 3 vertices
