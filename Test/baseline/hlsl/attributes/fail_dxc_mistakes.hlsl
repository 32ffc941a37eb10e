// ARGS: -spirv -T cs_6_6
struct { int x; } defined() ;
// EXPECT: error: a struct cannot be defined as a function's result
[WaveSize(64)]
// EXPECT: error: is given again with other arguments
[WaveSize(32)] [numthreads(1, 1, 1)] void main() {}
