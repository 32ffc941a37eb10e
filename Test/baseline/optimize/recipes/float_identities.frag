#version 450
// ARGS: -V -O
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 results[6];
float number(int n) { return n; }
void main() {
    results[0] = (v * number(1) + number(0)) / number(1) + dot(v, vec4(number(0)));
    results[1] = v * number(2) * number(3);
    results[2] = mix(v, v.wzyx, number(1)) + -max(v, v) * vec4(v.x);
    results[3] = - -v * number(-1);
    // This rounds, and must not be regrouped.
    results[4] = v + number(8388608) - number(8388608);
    precise vec4 kept = v * number(0);
    results[5] = kept;
}
// CHECK: %float_6
// CHECK-COUNT-2: {{OpF(Add|Sub) .*%v4float_8388608}}
// CHECK: NoContraction
// CHECK-NOT: OpExtInst %
