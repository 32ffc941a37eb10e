#version 450
// ARGS: -V
// Maths libraries disagree on each of these.
layout(binding = 0) buffer Results {
    uvec4 zeros;
    vec4 largeAngles;
    bool isUndefined;
    double roundingError;
    double lastBits[3];
};

void main() {
    zeros = floatBitsToUint(vec4(min(0.0, -0.0), min(-0.0, 0.0), max(0.0, -0.0), max(-0.0, 0.0)));
    // CHECK: %v4uint_2147483648_2147483648_0_0
    largeAngles = vec4(sin(1e22), cos(1e22), sin(-3e38), cos(16777216.0));
    isUndefined = isnan(acosh(-80126.4)) && isnan(acosh(-942815.0)) && isnan(acosh(-6.68928e6));
    // CHECK: %uint_1
    roundingError = fma(0.1lf, 0.7lf, -(0.1lf * 0.7lf));
    lastBits[0] = tanh(0.3);
    lastBits[1] = atan(0.1, 0.7);
    lastBits[2] = asinh(0.2);
}
