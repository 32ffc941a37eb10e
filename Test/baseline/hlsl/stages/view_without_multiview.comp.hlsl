// ARGS: -V --amb --target-env vulkan1.1 --hlsl-enable-16bit-types
RWStructuredBuffer<half> values;
[numthreads(1, 1, 1)] void main(uint view : SV_ViewID) { if (WaveActiveAllEqual(values[view])) values[0] = values[1]; }
// CHECK-NOT: ViewIndex
// CHECK: OpCapability Float16
