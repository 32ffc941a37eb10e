#version 450
// ARGS: -V -Wpedantic
layout(set = 1) uniform;
// EXPECT: warning: 'set' has no effect on a uniform default
layout(location = 0) out float value;
flat float global = 1.0;
// EXPECT: warning: 'flat' has no effect on anything but an input or an output
restrict float other;
// EXPECT: warning: 'restrict' has no effect on anything but an image or a buffer
void main() { value = global; }
// CHECK-NOT: Flat
