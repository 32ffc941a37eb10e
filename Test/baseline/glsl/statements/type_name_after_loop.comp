#version 460
// ARGS: -V
struct Tap { float weight; };
layout(binding = 0) buffer Results { float results[]; };
void main() {
    for (int Tap = 0; Tap < 4; ++Tap)
        if (Tap > 1) results[Tap] = 0.0;
    Tap centre = Tap(0.5);
    results[0] = centre.weight;
}
// CHECK: OpConstant %float 0.5
