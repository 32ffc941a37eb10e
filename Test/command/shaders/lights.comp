#version 450
struct Light { float power; };
layout(binding = 0) uniform Lights { Light lights[2]; };
layout(binding = 1) buffer Sum { float sum; };
void main() { sum = lights[1].power; }
