#version 450
// ARGS: -V -gV -O
layout(location = 0) in float x;
layout(location = 0) out float result;
struct Range { float low, high; };
void widen(inout Range range, float by) { range.high += by; }
void main() {
    Range range = Range(x, x);
    widen(range, 2);
    result = range.high - range.low;
}
// CHECK-NOT: OpFunctionCall
// CHECK: {{(InlinedAt| 25) %uint_9 }}
// CHECK: {{(Value| 29) .*%uint_1$}}
