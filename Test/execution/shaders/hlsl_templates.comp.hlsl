// Templates of functions, structs, aliases and variables, with deduction and specialization.
// ARGS: -HV 2021
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

template <typename T> T twice(T value) { return value + value; }
template <> uint twice<uint>(uint value) { return 1000; }
template <typename T, int N> T total(vector<T, N> v) {
    T sum = 0;
    for (int i = 0; i < N; ++i)
        sum += v[i];
    return sum;
}
template <typename T, uint N> T last(T items[N]) { return items[N - 1]; }
template <int N> int power(int base) { return base * power<N - 1>(base); }
template <> int power<0>(int base) { return 1; }

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };
template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <typename T> struct Width { static const int value = 1; };
template <typename T, int N> struct Width<vector<T, N> > { static const int value = N; };

template <typename T, int N = 2> struct Stack {
    T items[N];
    int size;
    void push(T item) { items[size++] = item; }
    T pop();
    template <typename U> U topAs() { return (U)items[size - 1]; }
    // Never called, so never checked.
    void nonsense() { items.noSuchThing(); }
};
template <typename E, int M> E Stack<E, M>::pop() { return items[--size]; }
template <typename T> using Deep = Stack<Stack<T>>;
template <typename T> static const T half_of_five = T(5) / T(2);
template <typename T, int N> int capacity(Stack<T, N> stack) { return N; }

template <bool B, typename T = void> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { typedef T type; };
template <typename T> typename EnableIf<Same<T, int>::value, int>::type kind(T value) { return 1; }
template <typename T> typename EnableIf<!Same<T, int>::value, int>::type kind(T value) { return 2; }

// INPUT: 3
[numthreads(1, 1, 1)] void main() {
    const int three = inputs[0];
    put(twice(three));                       // OUTPUT: 6
    put(twice(three * 0.5) * 2);             // OUTPUT: 6
    put(twice((uint)three));                 // OUTPUT: 1000
    put(total(int3(three, 4, 5)));           // OUTPUT: 12
    int list[4] = {1, 2, 3, three * 3};
    put(last(list));                         // OUTPUT: 9
    put(power<4>(three));                    // OUTPUT: 81
    put(Factorial<5>::value);                // OUTPUT: 120
    put(Width<float3>::value * 10 + Width<float>::value); // OUTPUT: 31
    Stack<float> stack = (Stack<float>)0;
    stack.push(1.5);
    stack.push(three + 0.75);
    put(stack.topAs<int>());                 // OUTPUT: 3
    put(stack.pop() * 4);                    // OUTPUT: 15
    put(stack.size);                         // OUTPUT: 1
    Deep<float> deep = (Deep<float>)0;
    deep.push(stack);
    put(deep.items[0].pop() * 2 + capacity(deep)); // OUTPUT: 5
    put(half_of_five<int> * 100 + half_of_five<float> * 10); // OUTPUT: 225
    put(kind(three) * 10 + kind(1.5));       // OUTPUT: 12
}
