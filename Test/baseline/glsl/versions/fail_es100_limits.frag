#version 100
// ARGS: -C strict.conf
precision mediump float;
uniform vec4 colors[4];
uniform int chosen;
void main() {
    for (int i = 0; i < 3; ++i) gl_FragColor += colors[i + 1];
    for (int i = chosen; i < 3; ++i) {}
    // EXPECT: error: the resource limits require that a 'for' loop declare one 'int' or 'float' with a constant value
    for (int i = 0; i < chosen; ++i) {}
    // EXPECT: error: the resource limits require that a 'for' loop compare its index with a constant
    for (int i = 1; i < 3; i *= 2) {}
    // EXPECT: error: the resource limits require that a 'for' loop add a constant to its index, or subtract one
    for (int i = 0; i < 3; ++i) i = 2;
    // EXPECT: error: the resource limits require that a 'for' loop leave its index alone in its body
    while (false) {}
    // EXPECT: error: the resource limits do not allow 'while' loops
    gl_FragColor = colors[chosen];
    // EXPECT: error: the resource limits require an index made of constants and loop indices
}
