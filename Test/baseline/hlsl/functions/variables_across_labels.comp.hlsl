// ARGS: -V -Od --amb -HV 2018
RWStructuredBuffer<int> data;
[numthreads(1, 1, 1)] void main() {
    switch (data[0]) {
    case 0:
        for (int i = 0, count = data[1]; i < count; ++i)
            data[i + 3] = 0;
    case 1:
        data[2] = count;
    }
}
// CHECK: {{%count = OpVariable}}
