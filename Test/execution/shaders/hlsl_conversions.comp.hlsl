// Initializer lists, flat casts, overload ranking and the order of effects before HLSL 2021.
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

struct Mixed { int a; float2 b; bool c; uint d[2]; };
int which(float value) { return 1; }
int which(uint value) { return 2; }
int which(float3 value) { return 3; }
int which(min16float value) { return 4; }
void seven(out float value) { value = 7.9; }
int touch(inout int calls) { return ++calls; }

// INPUT: 3
[numthreads(1, 1, 1)] void main() {
    const int three = inputs[0];
    Mixed mixed = {float2(three + 0.5, 1.5), 2.5, int3(9, 4, 5)};
    put(mixed.a * 100 + mixed.b.y * 10 + mixed.c); // OUTPUT: 326
    int flat[6] = (int[6])mixed;
    put(flat[1] + flat[3] + flat[5]);              // OUTPUT: 7
    Mixed same = (Mixed)three;
    put(same.d[1] + same.c);                       // OUTPUT: 4
    float2 pairs[] = {1, 2, float3(three, 4, 5), 6};
    put(pairs.Length * 10 + pairs[1].x);           // OUTPUT: 33

    min16float small = 1;
    put(which(three) * 1000 + which(1.5) * 100 + which(int3(1, 2, 3)) * 10 + which(small)); // OUTPUT: 2134
    int rounded;
    seven(rounded);
    put(rounded);                                  // OUTPUT: 7
    put(-7 % three);                               // OUTPUT: -1
    put(fmod(-7.0, three));                        // OUTPUT: -1

    int calls = 0;
    bool ignored = three < 0 && touch(calls) != 0;
    put(calls);                                    // OUTPUT: 1
    put(dot(int2(three, 0) > 1 ? 10 : int2(1, 2), 1)); // OUTPUT: 12
    for (int leaked = 0; leaked < three; ++leaked) {}
    put(leaked);                                   // OUTPUT: 3
}
