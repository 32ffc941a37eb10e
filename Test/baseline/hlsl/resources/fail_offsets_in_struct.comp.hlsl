// ARGS: -V --amb
struct Inner {
    float4 first;
    [[vk::offset(4)]] float second; // EXPECT: error: 'second' overlaps another member
};
struct Outer { Inner inner[2]; };
RWStructuredBuffer<Outer> list;
[numthreads(1, 1, 1)] void main() { list[0].inner[0].second = 1; }
