#version 450
// ARGS: -V --target-env vulkan1.3
// VALIDATE-FROM: 2026
#extension GL_EXT_long_vector : require
layout(binding = 0) buffer B { vector<float, 1> a; vector<int, 1> i; float s; };
void main() {
    a = sin(a) * vector<float, 1>(s);
    i = vector<int, 1>(a);
    s = a[0];
}
// CHECK: OpCapability LongVectorEXT
// CHECK-COUNT-2: OpTypeVector
