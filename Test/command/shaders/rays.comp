#version 460
#extension GL_EXT_ray_query : require
layout(binding = 1) uniform accelerationStructureEXT scene;
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0, 0xFF, vec3(0), 0.0, vec3(1), 1.0);
}
