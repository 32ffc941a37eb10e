// ARGS: -V -Od -C --amb
namespace shapes { struct Square { float side; }; float area(Square square) { return square.side * square.side; } }
namespace first { float pick(int a) { return 1; } }
namespace second { float pick(int a, int b) { return 2; } }
using namespace first;
using namespace second;
float pick() { return 0; }
RWBuffer<float> result;
[numthreads(1, 1, 1)] void main() {
    shapes::Square square = {2};
    result[0] = area(square) + pick() + pick(1) + pick(1, 2);
}
// CHECK-COUNT-5: OpFunctionCall
