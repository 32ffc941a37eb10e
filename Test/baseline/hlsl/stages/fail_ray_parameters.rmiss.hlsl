// ARGS: -V --target-env vulkan1.2
struct Payload { float4 colour; };
void main(inout Payload payload, in Payload attributes) {} // EXPECT: error: 'Payload'
