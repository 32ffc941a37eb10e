// ARGS: -V -C --amb
RWBuffer<int> data;
[NumThreads(8, 4, 2)] void main() {
    [UNROLL] for (int i = 0; i < 4; ++i) data[i] = i;
    [loop] [fastopt] while (data[0] < 9) data[0] += 1;
    [branch] if (data[1]) data[2] = 1;
    else [flatten] if (data[3]) data[2] = 2;
}
// CHECK: LocalSize 8 4 2
// CHECK: {{OpLoopMerge .* Unroll}}
// CHECK-THEN: {{OpLoopMerge .* DontUnroll}}
// CHECK-THEN: {{OpSelectionMerge .* DontFlatten}}
// CHECK-THEN: {{OpSelectionMerge .* Flatten}}
