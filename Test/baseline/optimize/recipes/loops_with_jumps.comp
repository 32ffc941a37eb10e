#version 450
// ARGS: -V -O
// A marked loop that may jump is left to the driver with its hint, and so is a loop around it.
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { uint count; float cells[]; };

void main() {
    [[unroll]] for (uint row = 0; row < 3; ++row) {
        [[unroll]] for (uint column = 0; column < 3; ++column) {
            if (column == count)
                continue;
            cells[row * 3 + column] *= 3.0;
        }
    }
    // CHECK-COUNT-1: OpFMul
    [[unroll]] for (uint i = 0; i < 2; ++i)
        if (i < count)
            cells[i] += 2.0;
    // CHECK-COUNT-2: OpFAdd
    [[unroll]] for (uint i = 0; i < 256; ++i) {
        if (i >= count)
            return;
        cells[i] -= 2.0;
    }
    // CHECK-COUNT-1: OpFSub
    // CHECK-COUNT-3: Unroll
}
