#version 300 es
// ARGS: -C
void main() {
    switch (1) { case 1u: break; }
    // EXPECT: error: a label of type 'uint' cannot match a selector of type 'int'
    switch (1) { case 1: }
    // EXPECT: error: the last label of a 'switch' needs a statement
}
