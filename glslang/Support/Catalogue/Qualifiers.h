// Qualifiers, precisions and attributes.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<> DefaultWithoutStorage{
    "default-storage", "a default layout needs 'uniform', 'buffer', 'shared', 'in' or 'out'"};
inline constexpr Error<const Name*, Text> DefaultsContradict{"defaults-contradict",
                                                             "'{}' contradicts the earlier default '{}'"};
inline constexpr Error<const Name*> NothingToQualify{"requalify-unknown",
                                                     "'{}' is not a variable that has been declared"};
inline constexpr Error<const Name*> QualifiedAfterUse{
    "requalify-after-use", "'{}' cannot be given a qualifier after it has been used"};
inline constexpr Error<Text> BadIntrinsicArgument{"spirv-argument", "this SPIR-V qualifier needs {} here"};
inline constexpr Error<const Name*> VariadicFunction{"variadic-function",
                                                     "'{}' : only a 'spirv_instruction' can take '...'"};
inline constexpr Error<const Name*> UnknownLayout{"layout-unknown", "'{}' is not a layout qualifier"};
inline constexpr Error<const Name*, Text> LayoutValue{"layout-value", "the layout qualifier '{}' takes {}"};
inline constexpr Error<const Name*, int64_t, int64_t> LayoutTooLarge{"layout-too-large",
                                                                     "'{}' is {}, but can be at most {}"};
inline constexpr Error<const Name*> NotPrecision{"not-a-precision",
                                                 "'{}' is not 'lowp', 'mediump' or 'highp'"};
inline constexpr Error<const Type*> NoDefaultPrecision{
    "precision-default-type", "a default precision is for 'float', 'int' or an opaque type, not '{}'"};
inline constexpr Error<const Type*> TakesNoPrecision{"precision-type",
                                                     "'{}' cannot have a precision qualifier"};
inline constexpr Error<const Type*> PrecisionMissing{
    "precision-missing", "'{}' needs a precision qualifier, or a 'precision' statement before it"};
inline constexpr Warning<const Type*> PrecisionAssumed{"precision-assumed",
                                                       "'{}' has no precision; assuming 'mediump'"};
inline constexpr Error<> CounterPrecision{"precision-counter", "an atomic counter can only be 'highp'"};
inline constexpr Error<const Name*, Text> QualifierRepeated{"qualifier-repeated",
                                                            "'{}' : a declaration takes only one {}"};
inline constexpr Error<Text, Text> QualifierMisplaced{"qualifier-misplaced", "'{}' cannot be used on {}"};
inline constexpr Pedantic<Text, Text> QualifierIgnored{"qualifier-ignored", "'{}' has no effect on {}"};
inline constexpr Error<const Name*, Text> StorageNotInStage{"storage-stage",
                                                            "'{}' cannot be used in {} shaders"};
inline constexpr Warning<const Name*> QualifierDeprecated{"qualifier-deprecated",
                                                          "'{}' is deprecated; write 'in' or 'out'"};
inline constexpr Warning<const Name*> MisplacedAttribute{"attribute-ignored",
                                                         "the attribute '{}' has no meaning here"};
inline constexpr Error<const Name*> AttributeArgumentCount{
    "attribute-arguments", "wrong number of arguments for the attribute '{}'"};
inline constexpr Error<const Name*, Text> BadAttributeArgument{"attribute-arguments",
                                                               "this argument of '{}' must be {}"};
inline constexpr Warning<const Name*, Text> AttributeMalformed{
    "attribute-ignored", "the attribute '{}' takes {}, so it is ignored"};
inline constexpr Error<> InliningConflict{"attribute-inlining",
                                          "a function cannot be both 'inline' and 'noinline'"};

// ---- HLSL only
inline constexpr Warning<const Name*> UnknownAttribute{"hlsl-unknown-attribute",
                                                       "unknown attribute '{}' is ignored"};
inline constexpr Error<const Name*> UnsupportedAttribute{"hlsl-unsupported-attribute",
                                                         "the attribute '{}' is not supported"};
inline constexpr Error<const Name*, const Name*> UnknownAttributeValue{"hlsl-unknown-attribute-value",
                                                                       "'{}' does not take \"{}\""};

inline constexpr Pedantic<const Name*> AttributeArgumentsIgnored{
    "attribute-arguments-ignored",
    "the attribute '{}' has missing, wrong or surplus arguments, which are ignored"};

inline constexpr Error<const Name*> AttributeContradicted{
    "hlsl-attribute-contradicted", "the attribute '{}' is given again with other arguments"};

} // namespace shale::core::diag
