// ARGS: -V --amb --target-env vulkan1.2
RWBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { data[0] = DispatchRaysIndex().x; }
// EXPECT: error: 'DispatchRaysIndex' cannot be used in a compute shader
