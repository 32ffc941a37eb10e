#version 450
// ARGS: -V -O
// A nest whose inner trips come with specialization is left to the driver whole, with its hints.
#extension GL_EXT_control_flow_attributes : require
layout(constant_id = 0) const uint Columns = 4;
layout(binding = 0) buffer Data { float cells[]; };

void main() {
    [[unroll]] for (uint row = 0; row < 3; ++row)
        [[unroll]] for (uint column = 0; column < Columns; ++column)
            cells[row * Columns + column] *= 2.0;
    // CHECK-COUNT-1: OpFMul
    [[unroll]] for (uint column = 0; column < Columns; ++column)
        [[unroll]] for (uint row = 0; row < 3; ++row)
            cells[row * Columns + column] -= 2.0;
    // CHECK-COUNT-3: OpFSub
    // CHECK-COUNT-3: Unroll
}
