#version 450
// ARGS: -G
layout(binding = 0) uniform sampler2DRect rectangle;
layout(location = 0) out vec4 color;
void main() {
    color = texture(rectangle, gl_FragCoord.xy);
    // CHECK: OpTypeImage %float Rect
    // CHECK-NOT: OpFDiv
}
