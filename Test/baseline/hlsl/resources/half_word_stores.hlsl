// ARGS: -spirv -T cs_6_2 -enable-16bit-types
// Only the first and the last half can share a word with what another invocation stores.
RWByteAddressBuffer bytes;
[numthreads(64, 1, 1)] void main(uint lane : SV_GroupIndex) {
    bytes.Store<half3>(lane * 6, half3(1, 2, 3));
    // CHECK-COUNT-2: OpAtomicAnd
    // CHECK-COUNT-1: OpStore
}
