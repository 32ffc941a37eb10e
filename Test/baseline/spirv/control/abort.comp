#version 460
// ARGS: -V --target-env vulkan1.3
#extension GL_EXT_abort : require
layout(binding = 0) buffer B { uint code; };
void main() {
    if (code != 0)
        abortEXT("code %u", code);
}
// CHECK: OpCapability AbortKHR
// CHECK: OpConstantDataKHR
// CHECK: OpAbortKHR
