#version 450
// Arguments go left to right, an index is evaluated once, and outputs are copied back after the call.
// INPUT: 1
// OUTPUT: 12 3  0 0 0 7 4  5 9
layout(binding = 0) buffer Input { int start; };
layout(binding = 1) buffer Output { int outputs[]; };

int digits(int tens, int ones) { return 10 * tens + ones; }
int shadowed;
int observe(out int result) {
    result = 9;
    return shadowed;
}

void main() {
    int i = start;
    outputs[0] = digits(i++, i++);
    outputs[1] = i;
    outputs[2 + i++] += 7;
    outputs[6] = i;
    shadowed = 5;
    outputs[7] = observe(shadowed);
    outputs[8] = shadowed;
}
