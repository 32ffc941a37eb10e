#version 450
// A ';' ends a malformed statement only outside the header of a 'for'.
// ARGS: -V
void main() {
    for (int i = 0; i < ; ++i) {}
    // EXPECT: error: syntax error, unexpected ';'
    i = 1;
    // EXPECT: error: 'i' : undeclared identifier
    for (int j = 0; j < 4; ++j)
        sin(1.0 2.0;
    // EXPECT: error: syntax error, unexpected '2.0'
    afterCall = 1;
    // EXPECT: error: 'afterCall' : undeclared identifier
    float k = 1.0 for (;;) {}
    // EXPECT: error: syntax error, unexpected 'for'
    afterLoop = k;
    // EXPECT: error: 'afterLoop' : undeclared identifier
}
