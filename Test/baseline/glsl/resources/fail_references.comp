#version 450
// ARGS: -C -V
#extension GL_EXT_buffer_reference2 : require
layout(buffer_reference) buffer Open { int values[]; };
layout(push_constant) uniform Arguments { Open open; };
void main() {
    open + 1;
    // EXPECT: error: arithmetic on 'Open' needs a block whose size is known
    Open(1.0);
    // EXPECT: error: cannot construct 'Open' from 'float'
}
