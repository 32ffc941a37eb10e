#version 330
// ARGS: -G --auto-map-locations
out vec4 unplaced;
layout(location = 1) out vec4 onlyRead;
void main() { gl_FragData[1] = onlyRead; }
// CHECK: OpDecorate %gl_FragData Location 0
// CHECK-COUNT-1: Location
