// ARGS: -V --hlsl-enable-16bit-types
half4 main(half4 colour : COLOR) : SV_Target { return EvaluateAttributeAtSample(colour, 1); }
// EXPECT: error: interpolating anything but 32-bit floats is not supported on Vulkan
