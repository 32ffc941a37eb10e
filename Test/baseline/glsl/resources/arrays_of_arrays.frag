#version 450
// ARGS: -V
layout(binding = 0) uniform sampler2D maps[2][3];
layout(binding = 1) uniform Tint { vec4 tint; } tints[2][4];
layout(location = 0) flat in int row;
layout(location = 0) out vec4 color;
vec4 last(sampler2D some[3]) { return texture(some[2], vec2(0)); }
void main() {
    // CHECK: OpTypeArray %Tint %uint_8
    color = tints[1][3].tint;
    // CHECK: %tints %uint_7 %int_0
    color += last(maps[row]);
    // CHECK: OpIMul %uint {{%\w+}} %uint_3
}
