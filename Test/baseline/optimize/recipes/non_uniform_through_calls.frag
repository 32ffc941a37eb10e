#version 450
// ARGS: -V --target-env vulkan1.2 -O
// The mark also crosses calls that stay, and variables that stay.
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_function_control_attributes : require
layout(binding = 0) uniform sampler2D layers[];
layout(location = 0) flat in int id;
layout(location = 0) out vec4 colour;
void choose(out int slot) [[noinline]] { slot = nonuniformEXT(id); }
int next(int slot) [[noinline]] { return slot + 1; }
void main() {
    int slot;
    choose(slot);
    colour = texture(layers[next(slot)], vec2(0));
}
// CHECK-COUNT-2: OpFunctionCall
// CHECK: OpCapability SampledImageArrayNonUniformIndexing
