#version 460
// ARGS: -C -V --target-env vulkan1.2
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadEXT vec4 first;
layout(location = 0) rayPayloadEXT vec4 second;
// EXPECT: error: location 0 is already in use for such data
hitAttributeEXT vec2 attributes;
void main() {
    executeCallableEXT(0, 0);
    // EXPECT: error: 'executeCallableEXT' : argument 2 must be the location of callable data
    attributes = vec2(0);
    // EXPECT: error: cannot assign to 'attributes', which is a hit attribute
}
