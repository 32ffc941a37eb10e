// Stores that look replaced or repeated, and that something still reads.
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

static int seen;
int peek() { return seen; }
int peekTwice() { return peek() * 2; }
struct Box { int value; int get() { return value; } void set(int to) { value = to; } };
static Box box;
int throughThis() { box.value = 5; int got = box.get(); box.value = 6; return got; }
void halve(inout int2 pair) { pair.x = pair.y / 2; }

// INPUT: 3
[numthreads(1, 1, 1)] void main() {
    const int three = inputs[0];
    seen = three;
    int doubled = peekTwice();
    seen = 0;
    put(doubled);       // OUTPUT: 6
    put(throughThis()); // OUTPUT: 5

    int carried = 1, sum = 0;
    for (int i = 0; i < three; ++i) {
        sum += carried;
        carried = 10;
        if (i == 0)
            continue;
        carried = 100;
    }
    put(sum);           // OUTPUT: 111

    int picked = 7;
    switch (three) {
    case 3: picked = three;
    case 4: sum = picked; picked = 8; break;
    case 5: picked = 9;
    }
    put(sum * 10 + picked); // OUTPUT: 38

    int2 pair = int2(three, three + 5);
    halve(pair);
    pair.yx = pair.xy;
    put(pair.x * 10 + pair.y); // OUTPUT: 84

    int items[4] = {1, 2, 3, 4};
    items[three] = 9;
    items[three - 1] = 8;
    put(items[0] + items[2] + items[3]); // OUTPUT: 18

    Box local = (Box)0;
    local.set(three);
    put(local.value);   // OUTPUT: 3
    local = (Box)0;
    put(local.value);   // OUTPUT: 0
    int2 turned = int2(1, 2);
    turned.yx = int2(1, 2);
    put(turned.x);      // OUTPUT: 2
}
