// ARGS: -V -C
struct Vertex { float4 position : SV_Position; };
[maxvertexcount(0)] // EXPECT: error: must be from 1 to
void main(point Vertex given[1], inout PointStream<Vertex> dots, // EXPECT: error: contradict each other
          inout LineStream<Vertex> lines) {}
