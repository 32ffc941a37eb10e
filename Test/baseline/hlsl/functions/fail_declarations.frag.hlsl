// ARGS: -V -C --amb
void nothing(void value) {}
// EXPECT: error: this parameter cannot have the type 'void'
auto deduced() { return 1; }
// EXPECT: error: a function cannot return 'auto', a string or an array without a size
void gap(int a = 1, int b) {}
// EXPECT: error: a parameter after one with a default needs a default too
[[vk::ext_instruction(1)]] void withBody() {}
// EXPECT: error: a function with vk::ext_instruction cannot have a body
[[vk::ext_instruction(1)]] void literal([[vk::ext_literal]] int word);
float silent() {}
// EXPECT: error: 'silent' never returns a value
float bare() { return; }
// EXPECT: error: this function must return a 'float'
void chatty() { return 1; }
// EXPECT: error: a void function cannot return a value
void either(int a, float b) {}
void either(float a, int b) {}
void meshy(out indices uint3 corners[1]) {}
float4 main(int n : N) : SV_Target {
    uint3 corners[1];
    either(1, 1);
    // EXPECT: error: several overloads of 'either' fit (int, int) equally well
    either(1);
    // EXPECT: error: no overload of 'either' takes (int)
    literal(n);
    // EXPECT: error: a literal operand must be a constant
    meshy(corners);
    // EXPECT: error: 'meshy' has mesh outputs, so it takes those of one entry point and nothing else
    return cross(float2(1, 2), float2(3, 4));
    // EXPECT: error: no overload of 'cross' takes (float2, float2)
}
