// Arguments are evaluated from left to right, whatever the callee does with them, and an input is a copy.
// INPUT: 5 6
// OUTPUT: 6 12 1 14 0 7 3 5 -1 1 1 8
[[vk::binding(0)]] RWStructuredBuffer<int> inputs;
[[vk::binding(1)]] RWStructuredBuffer<int> outputs;

struct View { RWStructuredBuffer<int> cells; int depth; };
static View current;
static int clock;
groupshared int slots[2];

int tick() { return ++clock; }
int second(int first, inout float converted) { return converted; }
int descend(View saved) { current.depth = 50; return saved.depth; }
void exchange(inout int left, inout int right) { left ^= right; right ^= left; left ^= right; }

[numthreads(1, 1, 1)]
void main() {
    int values[2] = {inputs[0], inputs[1]};
    int at = 0;
    outputs[0] = second(at++, values[at]);
    outputs[1] = mul(int2(tick(), 0), int2x2(10 + tick(), 0, 0, 0)).x;
    at = 0;
    outputs[2] = ldexp(at + 1, at++);
    at = 1;
    outputs[3] = dot4add_u8packed(at++, at++, 4 * at);
    slots[0] = slots[1] = at = 0;
    int before[2];
    InterlockedAdd(slots[at++], 7 * at, before[at]);
    outputs[4] = before[1];
    outputs[5] = slots[0];

    current.depth = inputs[0] - 2;
    outputs[6] = descend(current);
    slots[1] = inputs[0];
    exchange(slots[1], slots[inputs[1] - 5]);
    outputs[7] = slots[1] == 0 ? 0 : 5;

    outputs[8] = -(inputs[0] + 2) % (inputs[1] - 3);
    outputs[9] = inputs[0] > -2147483648;
    outputs[10] = 3000000000 > -1;
    outputs[11] = uint(inputs[0] - 4) * 2147483648 >> 28;
}
