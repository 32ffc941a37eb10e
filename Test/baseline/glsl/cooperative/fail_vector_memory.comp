#version 450
// ARGS: -V --target-env vulkan1.3
#extension GL_NV_cooperative_vector : require
shared mat4 matrices[4];
void main() {
    coopvecNV<float, 5> vector;
    coopVecLoadNV(vector, matrices, 0); // EXPECT: error: an array of numbers or of vectors of them
}
