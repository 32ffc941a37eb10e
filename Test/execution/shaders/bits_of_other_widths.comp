#version 450
// ARGS: --target-env vulkan1.1
// Vulkan has these instructions for 32 bits only.
// INPUT: 0x000000F1 0x80000003 4
// OUTPUT: 8  0xC0000001 0x8F000000  -1 0  0xFFFFFF91 0x800000FF  0x8F00 15
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Input { uint64_t wide; int four; };
layout(binding = 1) buffer Output { uint outputs[]; };

void main() {
    outputs[0] = uint(bitCount(wide));
    outputs[1] = uint(bitfieldReverse(wide));
    outputs[2] = uint(bitfieldReverse(wide) >> 32);
    outputs[3] = uint(bitfieldExtract(int64_t(wide), four, four));
    outputs[4] = uint(bitfieldExtract(wide, four, four - 4));
    uint64_t inserted = bitfieldInsert(wide, ~6ul, four, 9 * four);
    outputs[5] = uint(inserted);
    outputs[6] = uint(inserted >> 32);
    outputs[7] = uint(bitfieldReverse(uint16_t(wide)));
    outputs[8] = uint(bitfieldExtract(u16vec2(wide), four, 8).y);
}
