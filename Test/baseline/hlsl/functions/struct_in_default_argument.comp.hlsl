// ARGS: -V -Od --amb
// Each call reads the default again, inside the struct's methods and long after them.
struct Outer {
    int size(int bytes = sizeof(struct { int value; int get() { return value; } })) { return bytes; }
    int first() { return size(); }
    int second() { return size(); }
};
RWBuffer<int> result;
[numthreads(1, 1, 1)] void main() { Outer outer; result[0] = outer.size() + outer.first() + outer.second(); }
// CHECK-COUNT-3: {{OpFunctionCall .* %int_4$}}
