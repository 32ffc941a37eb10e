#version 450
// Folding and the driver agree on the inverse, the determinant and products.
// INPUT: 2.0 0.0 4.0 1.0
// OUTPUT: 0.5 -2.0 1.0 2.0 12.0 8.0  0.5 -2.0 1.0 2.0 12.0 8.0
layout(binding = 0) buffer Input { mat2 given; };
layout(binding = 1) buffer Output { float outputs[]; };

#define REPORT(m, at)                                \
    outputs[at] = inverse(m)[0][0];                  \
    outputs[at + 1] = inverse(m)[1][0];              \
    outputs[at + 2] = inverse(m)[1][1];              \
    outputs[at + 3] = determinant(m);                \
    outputs[at + 4] = (m * m)[1][0];                 \
    outputs[at + 5] = outerProduct(m[0], m[1])[0][0];

void main() {
    const mat2 folded = mat2(2, 0, 4, 1);
    REPORT(given, 0)
    REPORT(folded, 6)
}
