#version 450
layout(binding = 0) uniform Camera { mat4 view; } camera;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 normal;
layout(location = 2) out Extra { float fog; } extra;
void main() { gl_Position = camera.view[0]; uv = vec2(0); normal = vec3(0); extra.fog = 1.0; }
