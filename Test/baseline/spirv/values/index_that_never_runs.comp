#version 450
// ARGS: -V
// ARGS: -V -O
// A variable that is set once becomes a constant, which may be out of range where it is not used.
layout(binding = 0) buffer Data { int count; float values[]; };
layout(binding = 1, rgba8) uniform image2D image;
void main() {
    int parent = -1;
    int channel = 7;
    if (count < parent)
        values[parent] = imageLoad(image, ivec2(0))[parent];
    if (count > channel)
        values[0] = imageLoad(image, ivec2(0))[channel];
}
// CHECK: {{OpAccessChain .* %uint_4294967295}}
// CHECK-NOT: OpCompositeExtract
