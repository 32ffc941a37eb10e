// Bit fields as values, targets and initialized members.
// ARGS: -HV 2021
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

struct Packed {
    uint low : 4;
    int middle : 6;
    uint high : 22;
    uint spill : 3;
};
void triple(inout uint value) { value *= 3; }

// INPUT: 3
[numthreads(1, 1, 1)] void main() {
    Packed p = {inputs[0], -inputs[0], 1, 9};
    put(p.low);    // OUTPUT: 3
    put(p.middle); // OUTPUT: -3
    put(p.spill);  // OUTPUT: 1
    put(sizeof(p)); // OUTPUT: 8
    p.low += 14;
    put(p.low);    // OUTPUT: 1
    put(p.middle--); // OUTPUT: -3
    put(p.middle = 32); // OUTPUT: -32
    triple(p.high);
    put(p.high * 10 + p.low); // OUTPUT: 31
    Packed many[2] = {p, p};
    int i = 0;
    many[i++].low |= 6;
    put(many[0].low * 100 + many[1].low * 10 + i); // OUTPUT: 711
}
