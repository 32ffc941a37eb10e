// ARGS: -V -C --amb
template <typename T, int N> struct Box { T items[N]; };
template <int N> static const int own = own<N>;
// EXPECT: error: 'own<1>' is needed for its own definition
struct Plain {};
template <typename T> struct Plain<T> {};
// EXPECT: error: 'Plain' is not a template, so it cannot be specialized
template <typename T> T make() { return (T)0; }
float4 main(int n : N) : SV_Target {
    template <typename T> struct Local {};
    // EXPECT: error: a template cannot be declared in a function, or directly after another template header
    Box<float> few;
    // EXPECT: error: the arguments of 'Box<float>' do not fit the template's parameters
    Box<2, float> swapped;
    // EXPECT: error: the arguments of 'Box<2, float>' do not fit the template's parameters
    Box<float, n> variable;
    // EXPECT: error: a template argument must be a type or a scalar constant
    make();
    // EXPECT: error: no overload of 'make' takes ()
    return own<1>;
}
