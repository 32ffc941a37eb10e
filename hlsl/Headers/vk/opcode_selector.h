// Chooses the SPIR-V instruction for a component type, and applies it to values of any type with such components,
// as vectors and cooperative matrices are.
#pragma once

namespace vk {
namespace util {

template <typename T>
struct __Component {
    static const bool isFloat = (T)0.5 != (T)0;
    static const bool isSigned = (T)-1 < (T)0;
};

template <uint opcode, typename Result, typename Operand>
[[vk::ext_instruction(opcode)]] Result __unary(Operand operand);
template <uint opcode, typename T>
[[vk::ext_instruction(opcode)]] T __binary(T left, T right);

template <typename Component>
struct ArithmeticSelector {
    static const bool __isFloat = __Component<Component>::isFloat;
    static const uint __integerDivision = __Component<Component>::isSigned ? /* OpSDiv */ 135 : /* OpUDiv */ 134;

    template <typename T>
    static T Negate(T value) { return __unary<(__isFloat ? /* OpFNegate */ 127 : /* OpSNegate */ 126), T>(value); }
    template <typename T>
    static T Add(T left, T right) { return __binary<(__isFloat ? /* OpFAdd */ 129 : /* OpIAdd */ 128)>(left, right); }
    template <typename T>
    static T Sub(T left, T right) { return __binary<(__isFloat ? /* OpFSub */ 131 : /* OpISub */ 130)>(left, right); }
    template <typename T>
    static T Mul(T left, T right) { return __binary<(__isFloat ? /* OpFMul */ 133 : /* OpIMul */ 132)>(left, right); }
    template <typename T>
    static T Div(T left, T right) { return __binary<(__isFloat ? /* OpFDiv */ 136 : __integerDivision)>(left, right); }
};

template <typename From, typename To>
struct ConversionSelector {
    using __From = __Component<From>;
    using __To = __Component<To>;
    static const bool __keepsWidth = sizeof(From) == sizeof(To);

    static const uint __betweenFloats = __keepsWidth ? /* OpCopyObject */ 83 : /* OpFConvert */ 115;
    static const uint __floatToInteger = __To::isSigned ? /* OpConvertFToS */ 110 : /* OpConvertFToU */ 109;
    static const uint __integerToFloat = __From::isSigned ? /* OpConvertSToF */ 111 : /* OpConvertUToF */ 112;
    static const uint __sameWidth = __From::isSigned == __To::isSigned ? /* OpCopyObject */ 83 : /* OpBitcast */ 124;
    // OpUConvert can only give an unsigned type.
    static const uint __otherWidth = __From::isSigned || __To::isSigned ? /* OpSConvert */ 114 : /* OpUConvert */ 113;
    static const uint __fromFloat = __To::isFloat ? __betweenFloats : __floatToInteger;
    static const uint __betweenIntegers = __keepsWidth ? __sameWidth : __otherWidth;
    static const uint __fromInteger = __To::isFloat ? __integerToFloat : __betweenIntegers;

    template <typename Result, typename Operand>
    static Result Convert(Operand value) {
        _Static_assert(__From::isSigned || __To::isFloat || !__To::isSigned || sizeof(To) <= sizeof(From),
                       "no one instruction widens an unsigned integer to a signed one; go through the unsigned type");
        return __unary<(__From::isFloat ? __fromFloat : __fromInteger), Result>(value);
    }
};

} // namespace util
} // namespace vk
