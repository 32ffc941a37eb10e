// ARGS: -V -C -Wall
template <typename T> T twice(T x) {
    T spare = x;
    // EXPECT: warning: 'spare' is never used
    return x + x;
}

void widen(inout float2 value) { value = 1; }
void split(float x, out int whole, out float rest) {
    // EXPECT: warning: the 'out' parameter 'rest' is not set on some path
    whole = x;
    if (x > 0)
        rest = x - whole;
}

float sign2(float x) {
    if (x > 0)
        return 1;
}
// EXPECT: warning: 'sign2' can reach its end without returning a value

struct Empty { float get() { return 1; } };

float4 main(float x : X) : SV_Target {
    Empty empty;
    int2 converted;
    widen(converted);
    float whole, rest, sine, cosine;
    split(x, whole, rest);
    sincos(x, sine, cosine);
    float4 color;
    color.x *= sine + cosine + whole + rest + converted.x + empty.get() + sign2(x);
    // EXPECT: warning: 'color' is read before it is set
    return color + twice(x) + twice(int(x));
    color = 0;
    // EXPECT: warning: this statement can never run
}
