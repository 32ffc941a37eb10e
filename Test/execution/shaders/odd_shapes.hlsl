// Matrices that SPIR-V has no type for: of integers, and of one row or column.
// INPUT: 1 2 3 4
// OUTPUT: 7 22 3  11  3 8  1
[[vk::binding(0)]] StructuredBuffer<int> inputs;
[[vk::binding(1)]] RWStructuredBuffer<int> outputs;

[numthreads(1, 1, 1)]
void main() {
    int2x2 m = {inputs[0], inputs[1], inputs[2], inputs[3]};
    int2x2 square = mul(m, m);
    outputs[0] = square[0][0];
    outputs[1] = square._22;
    outputs[2] = transpose(m)[0][inputs[0]];

    float1x2 row = float1x2(m[0]);
    float2x1 column = float2x1(m[1]);
    outputs[3] = mul(row, column);
    float2x2 outer = mul(column, row);
    outputs[4] = outer._11;
    outputs[5] = outer._22;
    outputs[6] = all(m > 0);
}
