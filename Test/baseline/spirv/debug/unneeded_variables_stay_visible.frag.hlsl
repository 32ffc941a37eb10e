// ARGS: -V -gV
Texture2D unread;
float4 main() : SV_Target {
    float4 spare = unread[uint2(0, 0)];
    int answer = 42;
    return 1;
}
// CHECK: OpString "spare"
// CHECK: {{(Value|29) %[^ ]+ %int_42 }}
// CHECK-NOT: OpTypeImage
