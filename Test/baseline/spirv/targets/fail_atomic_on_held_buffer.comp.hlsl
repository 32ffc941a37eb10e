// ARGS: -V -T cs_6_6
RWByteAddressBuffer first, second;
[numthreads(1, 1, 1)] void main() {
    RWByteAddressBuffer held = first;
    held = second;
    held.InterlockedAdd64(0, 1ull);
    // EXPECT: error: this atomic operation needs the buffer itself, not one that is held in a variable or returned
}
