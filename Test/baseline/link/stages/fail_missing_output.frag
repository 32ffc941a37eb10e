#version 450
// ARGS: -V --validate-io producer.vert
layout(location = 1) in vec3 matchedByLocation;
layout(location = 7) in float absent;
layout(location = 8) in float absentButUnused;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(matchedByLocation, absent); }
// EXPECT: error: input 'absent' has no matching output in the vertex stage
