#version 450
// ARGS: -V
layout(binding = 0) buffer Out { float f; int sizes; };
const float table[][2] = {{1, 2}, {3, 4}, {5, 6}};
void main() {
    f = table[2][1] * determinant(mat2(2)) + length(vec2(3, 4));
    // CHECK: OpConstant %float 29
    sizes = table.length() * 10 + table[0].length();
    // CHECK: OpConstant %int 32
    // CHECK-NOT: OpExtInst %float
}
