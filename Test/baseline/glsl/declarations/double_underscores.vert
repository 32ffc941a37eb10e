#version 450
// ARGS: -V
struct Light__Data {
    vec3 color;
    float __pad0;
};
layout(binding = 0) uniform Scene {
    Light__Data light;
    float __pad1; // EXPECT: warning: names that contain '__' are reserved
};
vec4 light__color() { return vec4(light.color, 1); }
void main() { gl_Position = light__color(); }
