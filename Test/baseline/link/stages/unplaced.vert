#version 450
uniform sampler2D heights;
uniform Shared { float scale; } shared_;
out vec2 first;
out float second;
void main() { first = textureLod(heights, vec2(0), 0).xy; second = shared_.scale; }
