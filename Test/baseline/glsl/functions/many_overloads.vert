#version 450
// ARGS: -V
int pick(vec2 x, float y) { return 0; }
int pick(vec3 x, float y) { return 1; }
int pick(vec4 x, float y) { return 2; }
int pick(mat2 x, float y) { return 3; }
int pick(mat3 x, float y) { return 4; }
int pick(mat4 x, float y) { return 5; }
int pick(bool x, float y) { return 6; }
int pick(bvec2 x, float y) { return 7; }
int pick(dvec3 x, float y) { return 8; }
int pick(float x, float y) { return 9; }
layout(location = 0) out int picked;
void main() { picked = pick(ivec3(1), 2); }
// CHECK: OpReturnValue %int_1
// CHECK-COUNT-1: OpReturnValue
