#version 450
// ARGS: -V -C -Wall
layout(location = 0) flat in int n;
layout(location = 0) out float color;

float sum() {
    float total;
    for (int i = 0; i < n; ++i)
        total += float(i);
    // EXPECT: warning: 'total' is read before it is set
    return total;
}

float neverSet() {
    float value;
    for (int i = 0; i < n; ++i)
        if (i > 0)
            color = value;
    // EXPECT: warning: 'value' is read before it is set
    int index, table[2];
    table[index] = 1;
    // EXPECT: warning: 'index' is read before it is set
    return 1.0;
}

void leavesEarly(out float first, out float second) {
    // EXPECT: warning: the 'out' parameter 'second' is not set on some path
    first = 1.0;
    if (n > 0)
        return;
    second = 1.0;
}

void accumulates(out float total) { total += 1.0; }
// EXPECT: warning: 'total' is read before it is set

float fallsOff() {
    while (true) {
        if (n > 1)
            break;
        return 1.0;
    }
}
// EXPECT: warning: 'fallsOff' can reach its end without returning a value

void main() {
    float spare = 2.0;
    // EXPECT: warning: 'spare' is never used
    if (n > 0)
        return;
    else
        return;
    color = 1.0;
    // EXPECT: warning: this statement can never run
    color = 2.0;
}
