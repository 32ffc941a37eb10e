// ARGS: -spirv -T cs_6_0
string title;
// EXPECT: error: the string 'title' needs a value
[numthreads(1, 1, 1)] void main() {}
