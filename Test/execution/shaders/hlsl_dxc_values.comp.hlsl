// Values that only DXC's dialect defines, or defines otherwise.
// ARGS: -HV 2021
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

int kind(float) { return 1; }
int kind(min16float) { return 2; }
int family(min16int) { return 1; }
int family(float) { return 2; }

struct Flags {
    uint low : 2;
    uint : 3;
    uint high : 2;
};
struct Switch { bool isOn : 1; };
struct Two { int first, second; };

#define JOIN(first, ...) first __VA_OPT__(+ __VA_ARGS__)

// INPUT: 3 2143289344
[numthreads(1, 1, 1)] void main() {
    const float nan = asfloat(inputs[1]);
    put(min(nan, 2) + max(4, nan)); // OUTPUT: 6
    put(kind(float(inputs[0])) * 10 + kind(min16float(inputs[0]))); // OUTPUT: 12
    put(family(inputs[0])); // OUTPUT: 1
    put(firstbitlow(inputs[0] - 3) > 0); // OUTPUT: 1
    put(max(-inputs[0], 1u) == 1); // OUTPUT: 0
    Flags flags = {1, inputs[0]};
    put(flags.high * 10 + flags.low); // OUTPUT: 31
    Switch light = {inputs[0] > 0};
    put(light.isOn); // OUTPUT: 1
    int both[2] = {inputs[0], 4};
    put(((Two)both).second); // OUTPUT: 4
    put(__COUNTER__ + __COUNTER__ * 10); // OUTPUT: 10
    put(JOIN(1) * JOIN(2, 3)); // OUTPUT: 5
}
