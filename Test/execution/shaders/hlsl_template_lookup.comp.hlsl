// Which declaration a name in a template means, and what is never instantiated.
// ARGS: -HV 2021
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

// A name that does not depend on a parameter means what it did where the template was written.
static const int size = 1;
int pick(float) { return 10; }
namespace inner {
template <typename T> int early(T) { return size + pick(1); }
static const int size = 2;
int pick(int) { return 20; }
}

// A dependent call also finds what is declared later beside its argument's type.
template <typename T> int describe(T value) { return sides(value); }
namespace shapes {
struct Square { int width; };
int sides(Square) { return 4; }
}

// The members of a dependent base do not hide a global.
template <typename T> struct Base { static const int size = 3; };
template <typename T> struct Derived : Base<T> {
    static int get() { return size * 10 + Base<T>::size; }
};

template <typename T> T declval();
template <typename T> struct Broken { typename T::missing member; };
template <bool condition> struct EnableIf {};
template <> struct EnableIf<true> { using type = int; };
template <typename T> typename EnableIf<sizeof(T) == 4>::type width(T) { return 32; }
template <typename T> typename EnableIf<sizeof(T) == 8>::type width(T) { return 64; }

template <typename T> struct IsConst { static const int value = 0; };
template <typename T> struct IsConst<const T> { static const int value = 1; };

namespace traits {
template <typename T> struct Id { static const int value = 0; };
template <typename T> int id() { return 0; }
int declared();
}
template <> struct traits::Id<float> { static const int value = 5; };
template <> int traits::id<float>() { return 6; }
int traits::declared() { return 7; }

template <typename T> struct Box {
    T held;
    template <typename U> T plus(U other);
};
template <typename T> template <typename U> T Box<T>::plus(U other) { return held + other; }

template <typename T> using Pair = const vector<T, 2>;
template <typename T> T second(Pair<T> pair) { return pair.y; }

struct Table {
    static const int count = 2;
    static const int rows[count];
};
const int Table::rows[count] = {8, count};

// INPUT: 3
[numthreads(1, 1, 1)] void main() {
    put(inner::early(0)); // OUTPUT: 11
    put(describe((shapes::Square)0)); // OUTPUT: 4
    put(Derived<int>::get()); // OUTPUT: 13
    using Unused = Broken<int>;
    decltype(declval<int>() + count++) unevaluated = inputs[0];
    put(unevaluated); // OUTPUT: 3
    put(width(inputs[0]) + width(int2(1, 2))); // OUTPUT: 96
    put(IsConst<const int>::value * 10 + IsConst<int>::value); // OUTPUT: 10
    put(traits::Id<float>::value * 100 + traits::id<float>() * 10 + traits::declared()); // OUTPUT: 567
    Box<int> box = {inputs[0]};
    put(box.plus(2u)); // OUTPUT: 5
    put(Table::rows[1]); // OUTPUT: 2
    put(second(int2(1, inputs[0]))); // OUTPUT: 3
}
