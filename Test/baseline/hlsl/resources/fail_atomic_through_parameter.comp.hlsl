// ARGS: -V --amb
static uint own;
RWStructuredBuffer<uint> results;
void count(inout uint total) { InterlockedAdd(total, 1); }
// EXPECT: error: an atomic operation cannot work on a local or static variable
[numthreads(1, 1, 1)] void main() {
    count(own);
    results[0] = own;
}
