#version 450
// ARGS: -V --amb
uniform sampler2D ruledOut;
uniform sampler2D array[3];
layout(binding = 1) uniform sampler2D unusedButExplicit;
uniform Block { vec4 v; } block;
layout(set = 2) uniform sampler2D otherSet;
layout(location = 0) out vec4 c;
void main() {
    if (false)
        c = texture(ruledOut, c.xy);
    c = block.v + texture(array[1], c.xy) + texture(otherSet, c.xy);
}
// CHECK: %array Binding 0
// CHECK: %block Binding 2
// CHECK: %otherSet Binding 0
