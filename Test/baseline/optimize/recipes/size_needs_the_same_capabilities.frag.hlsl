// ARGS: -V -Os
// Keeping the function would be smaller, and would keep a 64-bit member that nothing reads.
struct Sample { uint64_t serial; float value; };

Sample measure(float x) {
    Sample result;
    result.serial = uint64_t(x);
    result.value = sin(cos(tan(exp(log(sqrt(sin(cos(tan(exp(log(sqrt(x))))))))))));
    return result;
}

float4 main(float4 at : AT) : SV_Target {
    return float4(measure(at.x).value, measure(at.y).value, measure(at.z).value, measure(at.w).value);
}
// CHECK-NOT: Int64
