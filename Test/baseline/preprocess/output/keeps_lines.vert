#version 450 core
// ARGS: -E -DSCALE=2
#extension GL_EXT_debug_printf:enable
#pragma optimize(off)
#define NEGATE(x) -x
#define EMPTY
void main() {
    float a = -NEGATE(SCALE) + /* two
    lines */ +EMPTY+1.;
    int b = SCALE+1 + 0xE+SCALE;
    debugPrintfEXT("tab\t\"quoted\"");
}
