// ARGS: -V --amb
groupshared float total;
[numthreads(1, 1, 1)] void main() {
    InterlockedCompareStoreFloatBitwise(total, 1, 2); // EXPECT: error: comparing the bits of a float outside a buffer
}
