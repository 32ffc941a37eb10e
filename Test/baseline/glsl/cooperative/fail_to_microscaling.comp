#version 460
// ARGS: -V --target-env vulkan1.3
#extension GL_EXT_float_e2m3 : require
void main() {
    floate2m3_t small = floate2m3_t(gl_LocalInvocationIndex);
    // EXPECT: error: Vulkan converts only constants to 'floate2m3_t'
}
