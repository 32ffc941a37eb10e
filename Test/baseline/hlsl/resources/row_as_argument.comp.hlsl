// ARGS: -V --amb
Buffer<float> curves[4][2];
RWStructuredBuffer<float> results;
float difference(Buffer<float> pair[2]) { return pair[1][0] - pair[0][0]; }
[numthreads(1, 1, 1)] void main(uint group : SV_GroupID) { results[group] = difference(curves[group]); }
// CHECK-COUNT-2: OpImageFetch
