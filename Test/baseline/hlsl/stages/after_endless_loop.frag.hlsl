// ARGS: -V
RWBuffer<uint> spins;
void spin() { for (;;) ++spins[0]; }
float4 main(float early : A, float4 late : B) : SV_Target {
    while (true)
        if (early > 0)
            break;
    if (early > 1)
        return 1;
    spin();
    return late;
}
// CHECK: %early = OpVariable
// CHECK-NOT: %late
