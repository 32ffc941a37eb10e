// Member functions, operators, inheritance, static members, namespaces and enums.
// ARGS: -HV 2021
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

namespace geometry::flat {
static const int Scale = 10;
struct Point {
    int x, y;
    Point operator+(Point other) { Point sum = {x + other.x, y + other.y}; return sum; }
    bool operator<(Point other) { return length() < other.length(); }
    int operator[](int axis) { return axis == 0 ? x : y; }
    int operator()(int a, int b = 5) { return x * a + b; }
    void operator*=(int factor) { this.x *= factor; y *= factor; }
    operator int() { return x * Scale + y; }
    int length();
};
int Point::length() { return abs(x) + abs(y); }
}
using namespace geometry;

struct Base {
    int value;
    static int instances;
    void bump() { ++value; ++instances; }
    int name() { return 1; }
};
int Base::instances = 40;
struct Derived : Base {
    int extra;
    int name() { return Base::name() + 10; }
};
int valueOf(Base base) { return base.value; }
void reset(inout Base base) { base.value = -1; }

enum Colour { Red, Green = 5, Blue };
enum class Size : uint { Small = Blue, Large = Small * 2 };
int describe(Colour colour) { return 1; }
int describe(Size size) { return 2; }
int describe(int number) { return 3; }

int next() { static int state = inputs[0] * 2; return state++; }

// INPUT: 3
[numthreads(1, 1, 1)] void main() {
    flat::Point a = {inputs[0], 4}, b = {1, 1};
    put((int)(a + b));          // OUTPUT: 45
    put(b < a);                 // OUTPUT: 1
    put(a[1] * 100 + a(2));     // OUTPUT: 411
    a *= 2;
    put(a.length());            // OUTPUT: 14

    Derived d = {inputs[0], 7};
    d.bump();
    put(valueOf(d) * 10 + d.extra); // OUTPUT: 47
    put(d.name() * 10 + d.Base::name()); // OUTPUT: 111
    put(Base::instances);       // OUTPUT: 41
    reset(d);
    put(d.value + d.extra);     // OUTPUT: 6

    Size size = Size::Large;
    put((int)size + Blue);      // OUTPUT: 18
    put(describe(Green) * 100 + describe(size) * 10 + describe(5)); // OUTPUT: 123
    next();
    put(next());                // OUTPUT: 7
    put(sizeof(Derived) + sizeof(double3) + sizeof(a)); // OUTPUT: 40
}
