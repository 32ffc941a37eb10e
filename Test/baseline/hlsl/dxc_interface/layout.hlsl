// ARGS: -spirv -T cs_6_0
struct Inner { float first; float3 packed; };
float a;
float3 b;
const float overridable = 2; // EXPECT: warning: is ignored, as it is a uniform
Inner inner;
float after;
float placed : register(c1);
RWStructuredBuffer<Inner> list;
[numthreads(1, 1, 1)] void main() { list[0].first = overridable; }
// CHECK: {{%type__Globals 5 Offset 16$}}
// CHECK: {{%type__Globals 0 Offset 20$}}
// CHECK: {{%type__Globals 1 Offset 32$}}
// CHECK: {{%type__Globals 2 Offset 44$}}
// CHECK: {{%type__Globals 3 Offset 48$}}
// CHECK: {{%type__Globals 4 Offset 64$}}
// CHECK-COUNT-2: {{%Inner\w* 1 Offset 4$}}
