// ARGS: -V
// Neither the stage nor the target has these, and the result does not depend on them.
float4 main(float4 position : POSITION) : SV_Position {
    float unused = ddx(position.x) + WaveActiveSum(position.y) + (double)position.z;
    return position;
}
// CHECK-COUNT-1: OpCapability
