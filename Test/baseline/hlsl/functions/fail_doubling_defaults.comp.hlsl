// ARGS: -V
#define LEVEL(name, below) int name(int a = below() + below() + below() + below()) { return a; }
int a() { return 1; }
LEVEL(b, a) LEVEL(c, b) LEVEL(d, c) LEVEL(e, d) LEVEL(f, e) LEVEL(g, f) LEVEL(h, g) LEVEL(i, h) LEVEL(j, i) LEVEL(k, j)
// EXPECT: error: default arguments need other default arguments more than 65536 times
void main() {}
