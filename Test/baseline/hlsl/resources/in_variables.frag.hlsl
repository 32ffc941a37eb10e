// ARGS: -V -C --amb
// Resources pass through parameters, locals, structs and results, and their counters go with them.
Texture2D first, second;
SamplerState smooth;
RWStructuredBuffer<float4> results;
struct Bundle { Texture2D picture; RWStructuredBuffer<float4> sink; };
Bundle bundle(bool wantsFirst) {
    Bundle made = {second, results};
    if (wantsFirst)
        made.picture = first;
    return made;
}
void record(RWStructuredBuffer<float4> sink, float4 value) { sink[sink.IncrementCounter()] = value; }
void main(float2 uv : UV) {
    Bundle chosen = bundle(true);
    record(chosen.sink, chosen.picture.Sample(smooth, uv));
}
// CHECK: "results@count"
// CHECK: %first
// CHECK-NOT: %second = OpVariable
