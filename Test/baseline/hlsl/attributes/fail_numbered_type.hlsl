// ARGS: -spirv -T cs_6_5
static vk::ext_type<1> early;
// EXPECT: error: no earlier vk::ext_type_def has the number 1
[[vk::ext_type_def(1, 4472)]] void first();
[[vk::ext_type_def(1, 5341)]] void second();
// EXPECT: error: 'vk::ext_type<1>'
[[vk::ext_type_def(2)]] void third();
// EXPECT: error: wrong number of arguments
[numthreads(1, 1, 1)] void main() {}
