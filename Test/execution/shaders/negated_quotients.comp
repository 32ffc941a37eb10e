#version 450
// The optimizer must not move a negation into a division.
// INPUT: 10 2 0x80000000
// OUTPUT: -3 -10  0x40000000 -1  -5 -2
layout(binding = 0) buffer Input { uint ten; int two; int least; };
layout(binding = 1) buffer Output { uint outputs[]; };

const int Least = -2147483647 - 1;

void main() {
    outputs[0] = -(ten / 3u);
    outputs[1] = -(100u / ten);
    outputs[2] = uint(-(Least / two));
    outputs[3] = uint(-(least / Least));
    uvec2 quotients = uvec2(ten) / uvec2(2, 5);
    outputs[4] = (-quotients).x;
    outputs[5] = (-quotients).y;
}
