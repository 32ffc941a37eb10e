// Integer and bool matrices lie column by column unless they are row_major, as float ones do.
struct Cell { int2x3 columns; row_major int2x3 rows; bool2x2 flags; };
[[vk::binding(0)]] RWStructuredBuffer<Cell> inputs;
[[vk::binding(1)]] RWStructuredBuffer<int> outputs;
void twice(inout int3 row) { row *= 2; }
[numthreads(1, 1, 1)] void main() {
    const int one = inputs[0].columns[0][0] - 9;
    outputs[0] = inputs[0].columns[0][1];
    outputs[1] = inputs[0].rows[0][1];
    outputs[2] = dot(inputs[0].columns[one], int3(1, 100, 10000));
    Cell copy = inputs[0];
    outputs[3] = copy.columns[1][2] + 100 * copy.flags[0][1] + 1000 * copy.flags[1][0];
    inputs[1] = copy;
    inputs[1].columns[one].zx = int2(7, 8);
    twice(inputs[1].columns[0]);
    InterlockedAdd(inputs[1].columns[1][one], 30);
    int2x3 whole = inputs[1].columns;
    for (int i = 0; i < 6; ++i)
        outputs[4 + i] = whole[i / 3][i % 3];
    outputs[10] = inputs[1].flags[0].y;
}
// INPUT: 10 11 12 13 14 15 0 0  20 21 22 0 23 24 25 0  0 0 1 0
// OUTPUT: 12 21 151311 115  20 24 28 8 43 7  1
