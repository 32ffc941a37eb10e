// ARGS: -V --amb -fvk-use-dx-layout
// The offsets that "Memory layout rules" in DXC's docs/SPIR-V.rst tabulates for members of these types.
struct Wrapped { float3 value; };
#define MEMBERS float a; float3 b; Wrapped c; float2x3 d; row_major float2x3 e; int f[3]; float2 g[2];
cbuffer Constants { MEMBERS };
struct Element { MEMBERS };
RWStructuredBuffer<Element> list;
[numthreads(1, 1, 1)] void main() { list[0].a = a; }
// CHECK: {{%Constants 1 Offset 4$}}
// CHECK: {{%Constants 2 Offset 16$}}
// CHECK: {{%Constants 3 Offset 32$}}
// CHECK: {{%Constants 4 Offset 80$}}
// CHECK: {{%Constants 5 Offset 112$}}
// CHECK: {{%Constants 6 Offset 160$}}
// CHECK: {{%Element 1 Offset 4$}}
// CHECK: {{%Element 2 Offset 16$}}
// CHECK: {{%Element 3 Offset 28$}}
// CHECK: {{%Element 4 Offset 52$}}
// CHECK: {{%Element 5 Offset 76$}}
// CHECK: {{%Element 6 Offset 88$}}
