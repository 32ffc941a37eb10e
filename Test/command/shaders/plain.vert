#version 450
#ifndef SCALE
#define SCALE 2.0
#endif
layout(location = 0) in vec4 position;
layout(location = 0) out Varyings { vec2 uv; } varyings;
layout(location = 5) out float unread;
void main() {
    gl_Position = position * SCALE * float(__VERSION__ + gl_MaxDrawBuffers);
    varyings.uv = position.xy;
    unread = 1.0;
}
