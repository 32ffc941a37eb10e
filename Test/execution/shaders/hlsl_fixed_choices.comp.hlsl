// Branches on values that never change, beside ones that only seem so.
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

static bool isOn = false;
void turnOn(out bool flag) { flag = true; }
int pick(bool first) { if (first) return 1; return 2; }
int step(int level) { switch (level) { case 0: level = 10; case 1: level += 5; break; default: level = 99; } return level; }
int fixedStep(int level) { int sum = 0; switch (level) { default: sum = 99; case 0: sum += 10; case 1: sum += 5; break; case 2: sum = 0; } return sum; }
int touch(inout int calls) { return ++calls; }

// INPUT: 3
[numthreads(1, 1, 1)] void main() {
    const int three = inputs[0];
    put(pick(true) * 10 + pick(three < 0)); // OUTPUT: 12
    turnOn(isOn);
    put(isOn ? 1 : 0);                      // OUTPUT: 1
    put(step(0) + fixedStep(0));            // OUTPUT: 30
    int calls = 0;
    bool never = false;
    put(touch(calls) * 0 + (never && touch(calls) > 0) + (never ? touch(calls) : 0)); // OUTPUT: 0
    put(calls);                             // OUTPUT: 3
    int rounds = 0;
    do ++rounds; while (never);
    for (int i = 0; i < 2; ++i) ++rounds;
    put(rounds);                            // OUTPUT: 3
    put(AddUint64(uint2(0xFFFFFFFF, 1), uint2(three, 5)).y); // OUTPUT: 7
}
