#version 460
// ARGS: -V --target-env vulkan1.2
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec3 radiance;
layout(location = 1) rayPayloadInEXT float visibility; // EXPECT: error: can use only one incoming payload
hitAttributeEXT vec2 barycentrics;
hitAttributeEXT vec3 normal; // EXPECT: error: can use only one hit attribute
void main() {
    radiance = normal;
    visibility = barycentrics.x;
}
