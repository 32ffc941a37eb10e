// ARGS: -spirv -T cs_6_6
struct { int x; } defined() ;
// EXPECT: error: a struct cannot be defined as a function's result
uint packed(uint4 large) { return pack_clamp_u8(large); }
// EXPECT: error: no overload of 'pack_clamp_u8' takes (uint4)
[WaveSize(64)]
// EXPECT: error: is given again with other arguments
[WaveSize(32)] [numthreads(1, 1, 1)] void main() {}
