// HLSL 2021 skips what it need not evaluate, and has intrinsics for vectors.
// ARGS: -HV 2021
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

int touch(inout int calls) { return ++calls; }

// INPUT: 3
[numthreads(1, 1, 1)] void main() {
    const int three = inputs[0];
    int calls = 0;
    bool ignored = three < 0 && touch(calls) != 0;
    ignored = three > 0 || touch(calls) != 0;
    put(three > 0 ? calls : touch(calls)); // OUTPUT: 0
    const bool2 large = int2(three, 0) > 1;
    put(dot(select(large, 10, int2(1, 2)), 1)); // OUTPUT: 12
    put(any(and(large, !large)) * 10 + all(or(large, !large))); // OUTPUT: 1
    put(calls);                            // OUTPUT: 0
    put(__HLSL_VERSION);                   // OUTPUT: 2021
}
