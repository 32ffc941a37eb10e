// ARGS: -V --amb
// A matrix of one row is a vector in the module, so its second index picks the component.
RWBuffer<float1x3> rows;
RWStructuredBuffer<float> results;

[numthreads(1, 1, 1)]
void main() {
    results[0] = rows[0][0][2];
    // CHECK: {{OpCompositeExtract %float %[0-9]+ 2}}
}
