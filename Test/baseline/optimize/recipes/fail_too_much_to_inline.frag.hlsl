// ARGS: -V --amb
Texture2D<float> picture;
struct Held { Texture2D<float> texture; };
float level(Held held) { return held.texture.Load(0); }
#define FOUR(name, callee) float name(Held h) { return callee(h) + callee(h) + callee(h) + callee(h); }
FOUR(a, level) FOUR(b, a) FOUR(c, b) FOUR(d, c) FOUR(e, d) FOUR(f, e) FOUR(g, f) FOUR(i, g) FOUR(j, i) FOUR(k, j) FOUR(l, k)
float main() : SV_Target {
    Held held;
    // EXPECT: error: have to be inlined, and are too many for one module
    held.texture = picture;
    return l(held);
}
