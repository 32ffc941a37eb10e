#version 450 compatibility
// ARGS: -l
void main() {
    gl_ClipVertex = vec4(0);
    gl_ClipDistance[7] = gl_CullDistance[0] = 1.0;
}
// EXPECT-ANYWHERE: error: a shader cannot write both 'gl_ClipVertex' and clip or cull distances
// EXPECT-ANYWHERE: error: there can be at most 8 clip and cull distances together
