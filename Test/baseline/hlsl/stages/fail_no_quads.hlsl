// ARGS: -spirv -T cs_6_6
RWBuffer<float> slopes;
[numthreads(3, 2, 1)] void main(uint lane : SV_GroupIndex) {
    if (false)
        slopes[0] = ddy(slopes[lane]);
    slopes[lane] = ddx(slopes[lane]);
    // EXPECT: error: size is a multiple of 4
}
