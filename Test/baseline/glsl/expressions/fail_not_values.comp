#version 450
// ARGS: -V -C
#extension GL_EXT_debug_printf : require
layout(binding = 0) buffer B { float values[]; };
void both(const in out float x) {}
// EXPECT: error: 'const' cannot be used on an output parameter
void main() {
    (0, values);
    // EXPECT: error: ',' does not apply to 'float[]'
    debugPrintfEXT("50\%");
    // EXPECT: error: a backslash in this string begins no escape sequence
}
