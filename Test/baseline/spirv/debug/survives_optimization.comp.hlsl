// ARGS: -V -gVS -O
RWStructuredBuffer<float> results;
float twice(float x) { return 2 * x; }
[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    float value = results[id];
    results[id] = twice(value);
}
// CHECK: DebugSource %{{\w+}} %{{\w+}}
// CHECK: OpString "twice"
// CHECK: OpFMul
