// ARGS: -V -Os --amb
float noise(float x) { return frac(sin(x * 12.9) * 4375.5 + cos(x * 7.8) * 321.7 + tan(x) * exp(x) - log(x) * sqrt(x)); }
float main(float x : X) : SV_Target { return noise(noise(noise(noise(x)))); }
// CHECK-COUNT-4: OpFunctionCall
