#version 450
// ARGS: -V
layout(constant_id = 3) const int count = 4;
layout(local_size_x_id = 5) in;
const uint total = count * gl_WorkGroupSize.x;
shared float cache[total];
void main() { cache[0] = cache.length(); }
// CHECK: SpecId 3
// CHECK: SpecId 5
// CHECK: OpSpecConstantOp %uint IMul
