// ARGS: -V -C --amb
groupshared float total;
float4 main() : SV_Target { return total; }
