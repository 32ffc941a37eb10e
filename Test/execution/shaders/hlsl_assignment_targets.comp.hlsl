// An assignment evaluates its value and then its target, once each. It and a comma can themselves be written.
// ARGS: -HV 2021
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

int advance(inout int position) { return ++position * 10; }
struct Tally { int n; void add() { ++n; } };
struct Holder { Tally own; static Tally common; };
Tally Holder::common = {0};
Holder make() { put(-1); return (Holder)3; }

enum Side { Left };
int kind(Side side) { return 1; }
int kind(int number) { return 2; }

// INPUT: 0
[numthreads(1, 1, 1)] void main() {
    int i = inputs[0];
    int a[3] = {0, 0, 0};
    a[i] = advance(i);
    a[i] += advance(i);
    put(a[0]); put(a[1]); put(a[2]);
    // OUTPUT: 0 10 20
    a[i--] = i;
    put(a[2]);
    // OUTPUT: 2
    (a[a[0]] = 1) += 3;
    put(a[0]); put(a[1]);
    // OUTPUT: 4 10

    Holder holder;
    (holder = make()).own.add();
    (++i, holder.own).add();
    make().common.add();
    put(holder.own.n); put(Holder::common.n); put(i);
    // OUTPUT: -1 -1 5 1 2

    Side side = Left;
    put(kind(+side)); put(kind(side));
    // OUTPUT: 2 1
}
