// ARGS: -spirv -T vs_6_0
[[vk::ext_builtin_output(/* Position */ 0)]] static float4 position;
[[vk::ext_builtin_output(/* PointSize */ 1)]] static float size;
void unused() { position = 1; }
float4 main() : SV_Position {
    size = 2;
    return 0;
}
// CHECK-COUNT-1: BuiltIn Position
// CHECK: BuiltIn PointSize
