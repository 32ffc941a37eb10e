// ARGS: -V -C --amb
[patchconstantfunc("absent")] void main() {}
// EXPECT: error: a tessellation control shader needs [outputcontrolpoints]
// EXPECT: error: the patch constant function 'absent' is not defined
