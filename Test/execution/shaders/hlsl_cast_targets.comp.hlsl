// A cast that only drops components, rows or columns can be written, and leaves the rest as it was.
// ARGS: -HV 2021
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int3 row) { outputs[count++] = row.x * 100 + row.y * 10 + row.z; }
void put(int3x3 m) { put(m[0]); put(m[1]); put(m[2]); }

void fill(out int2x2 m) { m = int2x2(1, 2, 3, 4); }
void twice(inout float2x2 m) { m *= 2; }
void fill(out int2 v) { v = int2(5, 6); }

// INPUT: 9 1
[numthreads(1, 1, 1)] void main() {
    int3x3 m = inputs[0];
    (int2x2)m = int2x2(4, 3, 2, 1);
    put(m); // OUTPUT: 439 219 999
    fill((int2x2)m);
    put(m); // OUTPUT: 129 349 999
    twice((int2x2)m);
    put(m); // OUTPUT: 249 689 999
    (int3x1)m -= 1;
    ((int1x2)m)++;
    put(m); // OUTPUT: 259 589 899
    ((int2x2)m)[inputs[1]] = 0;
    ((int2x2)m)._11_22 = int2(7, 3);
    put(m); // OUTPUT: 759 39 899

    float3x3 both[2] = {m, m};
    int next = inputs[1];
    (float2x3)both[next--] *= 0;
    put(int3x3(both[1])); // OUTPUT: 0 0 899
    put(next.xxx); // OUTPUT: 0

    int3 v = inputs[0];
    fill((int2)v);
    (int)v = 1;
    (int2)v += 1;
    put(v); // OUTPUT: 279
}
