// ARGS: -V -S comp --no-link
RWStructuredBuffer<int> data;
void fill(RWStructuredBuffer<int> target);
// EXPECT: error: 'fill' is in another module, and this resource cannot be passed to it
void start() { fill(data); }
