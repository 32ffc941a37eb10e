// ARGS: -V --amb
// ARGS: -V --amb -HV 2021
// A resource leaves the interface with the feature that uses it, however the feature is switched off.
#define LIGHTS 0
Buffer<float> used, byStatic, byLocal, byArgument, byOperator, byResult, byWeight, byLoop, bySwitch, eitherWay;
static bool hasFog = false;
bool hasShadows() { return false; }
float inner(int quality) { if (quality > 1) return byArgument[0]; return used[0]; }
float outer(int quality) { return inner(quality - 1); }
float optional(bool isOn) { return isOn ? eitherWay[0] : 0; }

float main(float depth : DEPTH) : SV_Target {
    float sum = outer(2) + optional(false) + optional(true);
    bool hasGlow = false;
    if (hasFog) sum += byStatic[0];
    sum += hasGlow ? byLocal[0] : 1;
    if (LIGHTS > 0 && depth > 0) sum += byOperator[0];
    if (hasShadows()) sum += byResult[0];
    sum += byWeight[0] * LIGHTS;
    for (int i = 0; i < LIGHTS; ++i) sum += byLoop[i];
    switch (LIGHTS) {
    case 1: sum += bySwitch[0];
    case 0: sum += 1;
    case 2: break;
    default: sum += bySwitch[1];
    }
    return sum;
}
// CHECK: %used = OpVariable
// CHECK: %eitherWay = OpVariable
// CHECK-NOT: %by
// CHECK-NOT: %depth
