#version 460
#extension GL_EXT_ray_query : require
// ARGS: -V --target-env vulkan1.2 -Wall -Werror
#define PROLOGUE int provided = n;
layout(location = 0) flat in int n;
layout(location = 0) out float color;
const bool skips = true;

void fill(inout vec2 value) { value = vec2(1.0); }

bool finds(out float distance) {
    if (n < 0)
        return false;
    for (int i = 0; i < 2; ++i)
        distance = 1.0;
    return true;
}

float chooses(out int choice) {
    switch (n) {
    case 0: choice = 0; return 1.0; break;
    case 1: discard;
    case 2: choice = 2; return 2.0;
    }
}

float spins() {
    for (;;)
        if (n > 0)
            return 1.0;
}

float configured() {
    float detail = 2.0, whole;
#ifdef DETAILED
    color = detail;
#else
    return modf(whole, whole);
#endif
    color = 1.0;
    return 0.0;
}

void main() {
    PROLOGUE
    float previous, whole, distance, table[2];
    for (int i = 0; i < n; ++i) {
        color = i > 0 ? previous : 0.0;
        previous = modf(color, whole) + whole;
    }
    vec2 pair;
    fill(pair);
    if (finds(distance) && distance > pair.x)
        color = float(table.length() + 1);
    table[0] = 1.0;
    rayQueryEXT query;
    rayQueryProceedEXT(query);
    if (skips)
        return;
    color = 0.0;
}
