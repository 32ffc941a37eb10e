// ARGS: -V --amb
template <uint Value> using Word = vk::Literal<vk::integral_constant<uint, Value> >;
typedef vk::SpirvType<21, 4, 4, Word<32>, Word<0> > Plain;
typedef vk::SpirvType<21, 12, 32, Word<32>, Word<0> > Roomy;
struct Record { float first; Plain plain; Roomy roomy; float last; };
RWStructuredBuffer<Record> records;
[numthreads(1, 1, 1)] void main() { records[0].last = sizeof(Roomy); }
// CHECK: {{%Record 1 Offset 4$}}
// CHECK: {{%Record 2 Offset 32$}}
// CHECK: {{%Record 3 Offset 44$}}
// CHECK: %float_12
