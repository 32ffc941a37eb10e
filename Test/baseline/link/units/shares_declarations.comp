#version 450
// ARGS: -V library.comp
struct Pair { float a; float b; };
layout(binding = 0) buffer Data { Pair pair; } data;
shared float table[];
float scale;
float sum(Pair p);
void main() { data.pair.b = sum(data.pair) + table[1] + scale; }
// CHECK: LocalSize 4 1 1
// CHECK-COUNT-1: Binding 0
// CHECK-COUNT-1: OpVariable %_ptr_Workgroup__arr_float_uint_7
// CHECK-COUNT-1: OpVariable %_ptr_Private_float
