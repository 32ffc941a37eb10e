#version 450
// ARGS: -V -O
// The index differs between invocations, so it must not come to choose a descriptor.
layout(binding = 0) uniform Material { vec4 colour; } materials[2];
struct Copy { vec4 colour; };
layout(location = 0) flat in int index;
layout(location = 0) out vec4 colour;
void main() {
    Copy copies[2] = Copy[](Copy(materials[0].colour), Copy(materials[1].colour));
    colour = copies[index].colour;
}
// CHECK: {{OpAccessChain .* %materials %int_0}}
// CHECK: {{OpAccessChain .* %materials %int_1}}
// CHECK: OpAccessChain %_ptr_Function_v4float %copies
