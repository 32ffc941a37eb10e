// ARGS: -V -Od --amb
// Enough overloads that they are indexed, reached through each kind of conversion.
#define ONE(n) struct S##n { int value; }; int pick(S##n item, float scale = 1) { return 0; }
#define EIGHT(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4) ONE(n##5) ONE(n##6) ONE(n##7)
EIGHT(a) EIGHT(b) EIGHT(c) EIGHT(d) EIGHT(e)
struct Base { int value; };
struct Derived : Base {};
int pick(Base item, float scale = 1) { return item.value + 101; }
int pick(float items[2]) { return items[0] + 102; }
int pick(Buffer<int> items) { return items[0] + 103; }
RWBuffer<int> result;
[numthreads(1, 1, 1)] void main() {
    Derived derived = (Derived)0;
    int items[2] = {1, 2};
    result[0] = pick(derived) + pick(items) + pick(ResourceDescriptorHeap[0]);
}
// CHECK: %int_101
// CHECK: %float_102
// CHECK: %int_103
