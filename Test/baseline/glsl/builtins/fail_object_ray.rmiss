#version 460
// ARGS: -V --target-env vulkan1.2
#extension GL_EXT_ray_tracing : require
void main() {
    vec3 origin = gl_ObjectRayOriginEXT;
    // EXPECT: error: 'gl_ObjectRayOriginEXT' is not available in miss shaders
}
