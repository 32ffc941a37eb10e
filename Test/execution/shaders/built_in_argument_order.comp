#version 450
layout(binding = 0) buffer In { uint inputs[]; };
layout(binding = 1) buffer Out { uint outputs[]; };
uint ticket;
uint draw() { return ++ticket; }
void main() {
    ticket = inputs[0];
    outputs[0] = mix(draw(), draw(), draw() != 3u);
    uint parts[2];
    int at = 0;
    umulExtended(0x20000u, 0x30001u + inputs[0], parts[at++], parts[at++]);
    outputs[1] = parts[0];
    outputs[2] = 4u;
    atomicCompSwap(outputs[2], draw(), draw());
    outputs[3] = mix(ticket, draw(), false);
}
// INPUT: 0
// OUTPUT: 1 6 5 5
