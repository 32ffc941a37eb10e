#version 400
// ARGS: -l
subroutine vec4 Shade(vec2 position);
subroutine(Shade) vec4 plain(vec2 position) { return position.xyxy; }
subroutine uniform Shade shaders[2];
out vec4 color;
void main() { color = shaders[1](gl_FragCoord.xy); }
