#version 300 es
// ARGS: -l
layout(location = 0) out lowp vec4 first;
out lowp vec4 second;
void main() {}
// EXPECT-ANYWHERE: error: in ESSL, each of several fragment outputs needs a 'location'
