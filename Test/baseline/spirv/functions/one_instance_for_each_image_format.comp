#version 450
// ARGS: -V
layout(binding = 0, rgba8) uniform writeonly image2D low;
layout(binding = 1, rgba8) uniform writeonly image2D other;
layout(binding = 2, rgba32f) uniform writeonly image2D high[2];
void clear(writeonly image2D target) { imageStore(target, ivec2(0), vec4(0)); }
void main() {
    clear(low);
    clear(other);
    clear(high[gl_WorkGroupID.x]);
    clear(high[gl_WorkGroupID.y]);
}
// CHECK: OpDecorate %target NonReadable
// CHECK-COUNT-2: OpImageWrite
// CHECK-COUNT-1: OpFunctionParameter %uint
// CHECK-NOT: WithoutFormat
