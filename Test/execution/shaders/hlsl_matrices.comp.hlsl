// Matrices are indexed by row and multiplied as written, whatever their shape and element type.
RWStructuredBuffer<int> inputs : register(u0);
RWStructuredBuffer<int> outputs : register(u1);
static uint count;
void put(int value) { outputs[count++] = value; }

void swap(inout float2 pair) { pair = pair.yx; }

// INPUT: 1
[numthreads(1, 1, 1)] void main() {
    const int one = inputs[0];
    float2x3 m = {one, 2, 3, 4, 5, 6};
    put(m[1][0] * 10 + m._13);                // OUTPUT: 43
    float2 column = mul(m, float3(1, 10, 100));
    put(column.x);                            // OUTPUT: 321
    put(mul(float2(1, 10), m).z);             // OUTPUT: 63
    put(mul(m, transpose(m))._m01);           // OUTPUT: 32
    put((m * m)._23);                         // OUTPUT: 36
    put(((float2x2)m)._21);                   // OUTPUT: 4
    m._11_23 = m._23_11;
    put(m._11 * 10 + m._23);                  // OUTPUT: 61
    swap(m._12_21);
    m._m00_m11 += 1;
    put(dot(m._11_12_21_22, float4(1000, 100, 10, 1))); // OUTPUT: 7426

    int2x2 i = {one, 2, 3, 4};
    put(mul(i, i)._21);                       // OUTPUT: 15
    put(transpose(i)[0].y);                   // OUTPUT: 3
    put(any(i > 3) * 10 + all(i > 1));        // OUTPUT: 10
    float1x3 row = {one, 2, 3};
    float3x1 tall = transpose(row);
    put(mul(row, tall));                      // OUTPUT: 14
    put(mul(tall, row)._32);                  // OUTPUT: 6
    put(determinant(float2x2(one, 2, 3, 4))); // OUTPUT: -2
    put(((float4)i).z);                       // OUTPUT: 3
}
