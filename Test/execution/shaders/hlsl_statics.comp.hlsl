// A static has its value before anything reads it, and gets it once.
// ARGS: -HV 2021
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

static int given = inputs[0];

template <int N> struct Sum { static const int value; };
template <int N> const int Sum<N>::value = Sum<N - 1>::value + N;
template <> const int Sum<0>::value = 100;

template <typename T> struct Defaults { static T size; static const T twice = given * 2; static T step(); };
template <typename T> T Defaults<T>::size = given + 1;
template <> uint Defaults<uint>::size = 50;
template <typename T> T Defaults<T>::step() { return 1; }
template <> uint Defaults<uint>::step() { return 2; }

template <typename T> static const T thrice = given * 3;
template <typename T> T total() { return Defaults<T>::twice + thrice<T>; }

static int early = Defaults<int>::size;
static int throughCall = total<float>();

struct Writer { RWStructuredBuffer<int> target; int written; };
void write(int first) {
    static Writer writer = {outputs, first};
    writer.target[count++] = writer.written++;
}

// INPUT: 7
[numthreads(1, 1, 1)] void main() {
    put(Sum<3>::value);
    put(Defaults<uint>::size);
    put(Defaults<int>::step());
    put(Defaults<uint>::step());
    // OUTPUT: 106 50 1 2
    put(early);
    put(throughCall);
    // OUTPUT: 8 35
    for (int i = 5; i < given; ++i)
        write(i * 2);
    write(0);
    // OUTPUT: 10 11 12
}
