// ARGS: -V --amb -Od
RWStructuredBuffer<float> cells;
struct Pair { precise float exact; float loose; };
struct Sum { float total; void add(float value) { total += value; } };
float square(float value) { return value * value; }
void divide(float value, out double result) { result = value / 3; }
[numthreads(1, 1, 1)] void main() {
    Sum sum = {0};
    sum.add(square(cells[0]));
    precise float third;
    divide(sum.total, third);
    Pair pair = {cells[1] - third, -cells[2] % 2};
    cells[3] = pair.exact;
    cells[4] = pair.loose;
}
// The product, the sum, the quotient and the difference.
// CHECK-COUNT-4: NoContraction
