// ARGS: -V --amb
struct Constants { int value; };
[[vk::push_constant]] Constants first;
[[vk::push_constant]] Constants unneeded;
[[vk::push_constant]] Constants second;
RWBuffer<int> result;
[numthreads(1, 1, 1)] void main() {
    int sum = unneeded.value;
    sum = first.value;
    result[0] = sum + second.value;
    // EXPECT: error: one entry point cannot use two blocks of push constants
}
