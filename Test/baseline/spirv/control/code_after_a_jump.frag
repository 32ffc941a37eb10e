#version 450
// ARGS: -V
layout(location = 0) flat in int x;
layout(location = 0) out float result;
float choose() {
    switch (x) {
    case 0: int skipped = 1; return 1.0;
    default: skipped = 2; for (;;) { return float(skipped); }
    }
}
void main() {
    result = choose();
    discard;
    result = 77.0;
}
// CHECK: OpUnreachable
// CHECK: OpKill
// CHECK-NOT: 77
