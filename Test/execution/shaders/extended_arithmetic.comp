#version 450
// Built-ins with outputs, and bit fields, give the same folded and at run time.
// INPUT: 0xFFFFFFFF 6.5
// OUTPUT: 1 1  2 0xFFFFFFFD  0.5 6.0  0.8125 3  -1 -1  31 31
layout(binding = 0) buffer Input { uint most; float real; };
layout(binding = 1) buffer Output {
    uint sum, carry, high, low;
    float fraction, whole, mantissa;
    int exponent, field, foldedField, top, foldedTop;
};

void main() {
    sum = uaddCarry(most, 2u, carry);
    umulExtended(most, 3u, high, low);
    fraction = modf(real, whole);
    mantissa = frexp(real, exponent);
    field = bitfieldExtract(int(most), 4, 3);
    foldedField = bitfieldExtract(-1, 4, 3);
    top = findMSB(most);
    foldedTop = findMSB(0xFFFFFFFFu);
}
