// ARGS: -V -C --amb
Texture2D near, far;
float4 main(int3 at : AT) : SV_Target {
    Texture2D both[2] = {near, far};
    float4 sum = 0;
    [unroll] for (int i = 0; i < 2; ++i)
        sum += both[i].Load(at);
    return sum;
}
// CHECK-COUNT-2: OpImageFetch
