// ARGS: -V
// An input is left out if every value that comes from it is replaced before it is read.
static float4 colour;
float4 scaled(float4 value) { return value * 2; }
struct Pair { float replaced; float kept; };
void patch(inout Pair pair) { pair.replaced = 1; }

float4 main(float chained : A, float source : B, float4 beforeCall : C, float inBothBranches : E,
            float inOneBranch : F, float afterLastRead : G, Pair pair : H, int sameEitherWay : I) : SV_Target {
    float x, y;
    chained = x = source;
    colour = beforeCall;
    colour = scaled(source);
    y = inBothBranches;
    if (source > 0) { y = 1; } else { y = 2; inOneBranch = 0; }
    colour.w = x;
    x = afterLastRead;
    patch(pair);
    int zero = 0;
    if (sameEitherWay > 0)
        zero = 0;
    return colour + chained + y + inOneBranch + pair.replaced + pair.kept + zero;
}
// CHECK: {{OpEntryPoint Fragment %main "main" %_entryPointOutput %source %inOneBranch %pair_kept$}}
