// A parameter is a copy, also when its struct holds a resource.
[[vk::binding(0)]] RWStructuredBuffer<int> inputs;
[[vk::binding(1)]] RWStructuredBuffer<int> outputs;
struct Cursor { RWStructuredBuffer<int> data; int at; };
static Cursor current;
int afterMoving(Cursor saved) {
    current.at = 2;
    return saved.data[saved.at];
}
int first(Cursor cursor, int) { return cursor.data[cursor.at]; }
[numthreads(1, 1, 1)] void main() {
    current.data = inputs;
    current.at = inputs[0];
    outputs[0] = afterMoving(current);
    Cursor local = {inputs, 1};
    outputs[1] = first(local, local.at++);
}
// INPUT: 1 30 40
// OUTPUT: 30 30
