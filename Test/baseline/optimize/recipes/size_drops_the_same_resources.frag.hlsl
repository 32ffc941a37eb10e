// ARGS: -V -Os --amb
// Keeping the function would be smaller, but would give the pipeline another layout than it has without -Os.
Buffer<float> optional;
float noise(float x, bool reads) { return frac(sin(x * 12.9) * 4375.5 + cos(x * 7.8) * 321.7 + tan(x) * exp(x) - log(x) * sqrt(x)) + (reads ? optional[0] : 0); }
float main(float x : X) : SV_Target { return noise(noise(noise(noise(x, false), false), false), false); }
// CHECK-NOT: OpTypeImage
