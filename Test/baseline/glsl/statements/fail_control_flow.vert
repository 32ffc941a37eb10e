#version 450
// ARGS: -C
void main() {
    int i;
    switch (1.0) { default: break; }
    // EXPECT: error: 'switch' needs a scalar integer, not 'float'
    switch (i) { i++; case 0: break; }
    // EXPECT: error: a 'switch' must begin with a label
    switch (i) { case i: break; }
    // EXPECT: error: a 'case' label must be a constant scalar integer
    switch (i) { case 0: if (true) { case 1: ; } }
    // EXPECT: error: a 'case' or 'default' label must stand in a 'switch', outside any branch or loop
    for (int j = 0;;) { int j; }
    // EXPECT: error: 'j' : redefinition
    break;
    // EXPECT: error: 'break' can only be used in a loop or a 'switch'
    continue;
    // EXPECT: error: 'continue' can only be used in a loop
    discard;
    // EXPECT: error: 'discard' can only be used in a fragment shader
}
