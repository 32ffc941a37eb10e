// Templates as arguments, definitions that follow their uses, and the type of an expression.
// ARGS: -HV 2021
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

template <typename T> struct Plus { T operator()(T left, T right) { return left + right; } };
template <typename T> struct Times { T operator()(T left, T right) { return left * right; } };
template <template <typename> class Operation, typename T> T twice(T value) { Operation<T> apply; return apply(value, value); }
template <template <typename> class Operation = Plus> struct Reducer { static int run(int value) { return twice<Operation>(value); } };

template <typename T> void bump(inout T value);
template <typename T> struct Box { T value; template <typename U> U scaled(U factor); };
template <typename T> template <typename U> U Box<T>::scaled(U factor) { return value * factor; }
template int twice<Plus, int>(int);

// INPUT: 3
[numthreads(1, 1, 1)] void main() {
    int three = inputs[0];
    put(Reducer<>::run(three) * 10 + Reducer<Times>::run(three)); // OUTPUT: 69
    Box<int> box = {three};
    put(box.scaled(1.5) * 2); // OUTPUT: 9
    __decltype(three * 0.5) part = 0.5;
    put(part * 4);            // OUTPUT: 2
    bump(three);
    put(three);               // OUTPUT: 4
}

template <typename T> void bump(inout T value) { ++value; }
