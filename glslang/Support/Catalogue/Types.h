// Types, arrays and structs.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<Text, int64_t> TypeArgumentCount{"type-argument-count",
                                                        "'{}' takes {} type arguments"};
inline constexpr Error<int64_t, Text, Text> BadTypeArgument{"type-argument",
                                                            "type argument {} of '{}' must be {}"};
inline constexpr Error<const Type*, Text> GenericStorage{"generic-storage", "'{}' cannot be kept in {}"};
inline constexpr Error<> BadArraySize{"array-size",
                                      "the size of an array must be a positive, constant integer"};
inline constexpr Error<> ArrayOfVoid{"array-of-void", "there are no arrays of 'void'"};
inline constexpr Error<const Name*> ArrayNeedsSize{"array-size-missing", "'{}' needs an array size"};
inline constexpr Error<const Name*> VoidMember{"void-member", "the member '{}' cannot be 'void'"};
inline constexpr Error<const Name*> RepeatedMember{"repeated-member", "there is already a member '{}'"};
inline constexpr Error<> NestedStruct{"nested-struct",
                                      "a struct cannot be defined inside a struct or a block"};
inline constexpr Error<> NoMembers{"no-members", "a struct or a block needs at least one member"};
inline constexpr Error<int64_t> TypeTooDeep{"type-too-deep", "type nests deeper than the limit of {} levels"};
inline constexpr Error<const Type*> TypeTooLarge{"type-too-large",
                                                 "'{}' is larger than the limit of 2^31 scalars"};
inline constexpr Error<int64_t> TooManyMembers{"struct-too-wide",
                                               "a struct or block can have at most {} members"};

// ---- HLSL only
inline constexpr Error<const Type*> SignOnNonInteger{
    "hlsl-sign-on-non-integer", "'signed' and 'unsigned' apply to integers, not to '{}'"};
inline constexpr Error<const Name*, const Type*> BadElementType{"hlsl-bad-element-type",
                                                                "'{}' cannot hold '{}'"};
inline constexpr Error<const Type*> BadTexelType{
    "hlsl-bad-texel-type", "a texel is up to four numbers of one type, which '{}' is not"};
inline constexpr Error<int64_t> TypeNotDefined{"hlsl-inline-type",
                                               "no earlier vk::ext_type_def has the number {}"};
inline constexpr Error<> TypeDefinitionWithOperands{
    "hlsl-inline-type", "vk::ext_type_def is supported only without operands; vk::SpirvType takes them"};
inline constexpr Error<const Type*> BadArrayElement{"hlsl-bad-array-element",
                                                    "there can be no array of '{}'"};
inline constexpr Error<const Type*> IncompleteType{"hlsl-incomplete-type",
                                                   "'{}' has no values here, being void or not yet defined"};
inline constexpr Error<const Type*> BadMemberType{"hlsl-bad-member-type",
                                                  "a member cannot have the type '{}'"};
inline constexpr Error<> MemberInitializer{"hlsl-member-initializer",
                                           "only a static member can have an initializer"};
inline constexpr Error<> BadBitField{
    "hlsl-bad-bit-field", "a bit field is an integer scalar, at least 1 bit wide and no wider than its type"};
inline constexpr Error<const Type*> BadBase{"hlsl-bad-base",
                                            "'{}' is not a defined struct, so it cannot be a base"};
inline constexpr Error<> SeveralBases{"hlsl-several-bases",
                                      "a struct can have only one base besides interfaces"};
inline constexpr Error<const Type*> BadEnumType{"hlsl-bad-enum-type",
                                                "an enum's type must be an integer, not '{}'"};

} // namespace shale::core::diag
