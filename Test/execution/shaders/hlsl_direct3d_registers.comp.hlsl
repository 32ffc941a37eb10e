// ARGS: -fvk-use-dx-layout
// Each column of a matrix starts a register, however short it is, and so does each element of an array.
struct Lines { float1x3 across; row_major int3x1 down; bool1x2 flags; float3x1 column; };
[[vk::binding(0)]] tbuffer Table { float width; Lines lines; float weights[2]; float last; };
[[vk::binding(1)]] RWStructuredBuffer<float> outputs;
[numthreads(1, 1, 1)] void main() {
    const int two = width;
    Lines copy = lines;
    outputs[0] = lines.across[0][two];
    outputs[1] = dot(lines.across[0].zyx, float3(1, 10, 100));
    outputs[2] = lines.down[two][0] + 10 * lines.down[1].x;
    outputs[3] = copy.across._m01 + 10 * copy.down._m20 + 100 * copy.flags._m01 + 1000 * copy.column._m10;
    outputs[4] = weights[1] + 10 * last;
}
// INPUT: 2. 0 0 0  1. 0 0 0  2. 0 0 0  3. 0 0 0  4 0 0 0  5 0 0 0  6 0 0 0  0 0 0 0  1 7. 8. 9.  1. 0 0 0  2. 3.
// OUTPUT: 3. 123. 56. 8162. 32.
