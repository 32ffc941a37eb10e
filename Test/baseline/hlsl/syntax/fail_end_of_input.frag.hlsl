// ARGS: -V -C --amb
float4 main() : SV_Target {
    if (true) {
        return 0;
        // EXPECT: error: expected '}' before the end of the input
