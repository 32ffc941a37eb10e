#version 450
// ARGS: -V producer.vert
layout(binding = 0) uniform Camera { mat4 view; vec4 eye; } camera;
// EXPECT: error: 'Camera' differs from the vertex stage's declaration in having a member 'eye'
layout(location = 0) in vec3 uv;
// EXPECT: error: 'uv' differs from the vertex stage's declaration in the type
layout(location = 5) in vec3 normal;
// EXPECT: error: 'normal' differs from the vertex stage's declaration in the location
layout(location = 2) in Extra { float haze; } extra;
// EXPECT: error: 'Extra' differs from the vertex stage's declaration in the name of member 'haze'
void main() {}
