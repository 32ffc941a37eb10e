#version 450
// ARGS: -V
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node {
    int middle[]; // EXPECT: error: 'middle'
    int last[];
};
void main() {}
