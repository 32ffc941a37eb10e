#version 450
layout(binding = 0) writeonly buffer Flags { uint flags; };
void main() { flags |= 4u; }
