// Operators, conversions, constructors and accesses.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<const Type*> NotSubscriptable{"not-indexable", "'{}' cannot be indexed"};
inline constexpr Error<const Type*> IndexNotInteger{"index-not-integer",
                                                    "an index must be a scalar integer, not '{}'"};
inline constexpr Error<const Type*> BadIndex{"index-not-integer", "an index must be a scalar, not '{}'"};
inline constexpr Error<int64_t, const Type*> IndexOutOfRange{"index-out-of-range",
                                                             "index {} is out of range for '{}'"};
inline constexpr Warning<int64_t, const Type*> RowOutOfRange{
    "hlsl-array-bounds", "index {} is out of range for '{}', so row 0 is used"};
inline constexpr Warning<> EmptyArray{"hlsl-array-bounds",
                                      "an array cannot be empty, so this one has one element"};
inline constexpr Error<Text> IndexNotConstant{"index-not-constant",
                                              "{} can only be indexed by a constant expression"};
inline constexpr Error<const Name*, const Type*, Text> BadSwizzleBecause{"bad-swizzle",
                                                                         "'{}' is not a swizzle of '{}': {}"};
inline constexpr Error<const Name*, const Type*> BadSwizzle{"bad-swizzle",
                                                            "'{}' selects no components of '{}'"};
inline constexpr Error<> LengthArguments{"length-arguments", "'length' takes no arguments"};
inline constexpr Error<> LengthUnknown{"length-unknown",
                                       "'length' needs an array whose size has been declared"};
inline constexpr Error<const Type*> NotConstructible{"not-constructible", "'{}' has no constructor"};
inline constexpr Error<const Type*, const Type*> BadConstructorArgument{"constructor-argument",
                                                                        "cannot construct '{}' from '{}'"};
inline constexpr Error<Text, const Type*> ConstructorCount{"constructor-count", "{} to construct '{}'"};
inline constexpr Error<const Type*, int64_t, int64_t> TooFewComponents{
    "constructor-components", "too few components to construct '{}': {} of {}"};
inline constexpr Error<const Type*, Text> BadSamplerConstructor{"sampler-constructor",
                                                                "'{}' is constructed from {}"};
inline constexpr Error<const Type*> NotListInitializable{"initializer-list-type",
                                                         "'{}' cannot be initialized by a list"};
inline constexpr Error<const Type*, int64_t, int64_t> InitializerCount{"initializer-count",
                                                                       "'{}' takes {} initializers, not {}"};
inline constexpr Error<const Type*, int64_t, int64_t> WrongElementCount{"initializer-count",
                                                                        "'{}' takes {} elements, not {}"};
inline constexpr Error<const Type*> NotTypeArgument{"type-as-argument", "the type '{}' is not a value"};
inline constexpr Error<const Type*, const Type*, Text> NoConversion{"no-conversion",
                                                                    "cannot convert from '{}' to '{}' in {}"};
inline constexpr Error<const Type*, const Type*> CannotConvert{"no-conversion",
                                                               "cannot convert '{}' to '{}'"};
inline constexpr Error<Text> CannotAssignTo{"not-assignable", "cannot assign to {}"};
inline constexpr Error<Text> NotAssignable{"not-assignable", "cannot write to this: {}"};
inline constexpr Error<Text> NotReadable{"not-readable", "cannot read {}"};
// glslang overlooks some violations of 'readonly' and 'writeonly', and shaders for SPIR-V depend on that.
inline constexpr Pedantic<Text> WriteOverlooked{"access-overlooked", "writing {}"};
inline constexpr Pedantic<Text> ReadOverlooked{"access-overlooked", "reading {}"};
inline constexpr Error<Text, const Type*> BadOperand{"bad-operand", "'{}' does not apply to '{}'"};
inline constexpr Error<Text, const Type*, const Type*> BadOperands{"bad-operands",
                                                                   "'{}' does not apply to '{}' and '{}'"};
inline constexpr Error<const Type*> ConditionNotBool{"condition-not-bool",
                                                     "a condition must be a scalar 'bool', not '{}'"};
inline constexpr Error<const Type*> ConditionNotScalar{
    "condition-not-bool", "a condition must be a scalar, not '{}'; use any() or all()"};
inline constexpr Error<Text, Text> WholeArrayOperand{"whole-array-operand",
                                                     "'{}' does not apply to an array {}"};
inline constexpr Error<const Type*> ReferenceWithoutSize{
    "reference-without-size", "arithmetic on '{}' needs a block whose size is known"};
inline constexpr Error<int64_t> ExpressionTooDeep{"expression-too-deep",
                                                  "expression nests deeper than the limit of {} levels"};
inline constexpr Error<const Type*, int64_t> TooLargeToFill{
    "value-too-large-to-expand", "this fills or takes apart '{}', which is possible only up to {} scalars"};

// ---- HLSL only
inline constexpr Error<Text> NotConstant{"hlsl-not-constant", "{} must be a constant"};
inline constexpr Error<> NotScalarConstant{"hlsl-not-scalar-constant",
                                           "a template argument must be a type or a scalar constant"};
inline constexpr Error<Text> NotIntegerConstant{"hlsl-not-integer-constant",
                                                "{} must be an integer constant"};
inline constexpr Error<Text, int64_t, int64_t> OutOfRange{"hlsl-out-of-range", "{} must be from {} to {}"};
inline constexpr Error<Text> AssertionFailed{"hlsl-assertion-failed", "static assertion failed: '{}'"};
inline constexpr Error<const Type*, const Type*> CannotCast{"hlsl-cannot-cast", "cannot cast '{}' to '{}'"};
inline constexpr Warning<const Type*, const Type*> ImplicitTruncation{"hlsl-implicit-truncation",
                                                                      "'{}' is implicitly truncated to '{}'"};
inline constexpr Warning<const Type*> ShortInitializer{"hlsl-short-initializer",
                                                       "too few elements for '{}'; the rest are zero"};
inline constexpr Note<> UseMul{"hlsl-use-mul", "'*' works per component; the matrix product is mul()"};
inline constexpr Error<Text, Text> ShortCircuitNeedsScalars{"hlsl-short-circuit-needs-scalars",
                                                            "in HLSL 2021 '{}' needs scalars; use {}()"};
inline constexpr Error<> MustBeIndexed{"hlsl-must-be-indexed",
                                       "this array can be used only one element at a time"};

} // namespace shale::core::diag
