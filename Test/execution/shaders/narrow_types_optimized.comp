#version 450
// ARGS: --target-env vulkan1.2
// The optimizer must see that these loops change their variables, and keep a folded constant's sign.
// INPUT: 3
// OUTPUT: 2.0 9 4  -5
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Input { int three; };
layout(binding = 1) buffer Output { uint outputs[]; };

void main() {
    float16_t least = 7.0hf;
    u16vec2 most = u16vec2(7, 1);
    for (int i = 0; i < three; ++i) {
        least = min(least, 2.0hf);
        most = max(most, u16vec2(9, 4));
    }
    outputs[0] = floatBitsToUint(float(least));
    outputs[1] = uint(most.x);
    outputs[2] = uint(most.y);

    uint16_t bits;
    bits = uint16_t(65531);
    outputs[3] = uint(int(int16_t(bits)));
}
