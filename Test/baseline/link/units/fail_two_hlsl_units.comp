// ARGS: -V -D fail_two_hlsl_units.comp
[numthreads(1, 1, 1)] void main() {}
