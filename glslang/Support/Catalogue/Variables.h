// Variables and their initializers.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<const Name*, Text> BadRedeclaration{"bad-redeclaration",
                                                           "'{}' cannot be redeclared {}"};
inline constexpr Pedantic<> PerVertexTakenAsOutput{
    "per-vertex-as-output", "without the instance name 'gl_in[]', this 'gl_PerVertex' is taken as 'out'"};
inline constexpr Error<Text, int64_t> BuiltInArrayTooLong{"built-in-array-limit",
                                                          "'{}' can have at most {} elements"};
inline constexpr Error<const Name*, const Name*> MemberNotRedeclared{
    "member-not-redeclared", "'{}' was left out when '{}' was redeclared"};
inline constexpr Pedantic<> AttributeLocation{"attribute-location",
                                              "an 'attribute' takes no 'location'; write 'in'"};
inline constexpr Error<const Name*> VoidVariable{"void-variable", "the variable '{}' cannot be 'void'"};
inline constexpr Error<const Name*> InitializerMissing{"initializer-missing",
                                                       "the constant '{}' needs an initializer"};
inline constexpr Error<const Name*, Text> InitializerForbidden{"initializer-forbidden",
                                                               "'{}' cannot have an initializer, because {}"};
inline constexpr Error<const Name*> InitializerNotConstant{
    "initializer-not-constant", "the initializer of '{}' must be a constant expression"};
inline constexpr Error<const Name*, int64_t> SizeBelowIndex{"array-size-below-index",
                                                            "'{}' has already been indexed by {}"};
inline constexpr Error<const Type*> SpecConstantType{"spec-constant-type",
                                                     "a specialization constant is a scalar, not '{}'"};
inline constexpr Error<> BadSpecConstant{
    "spec-constant-type", "a specialization constant is a global scalar with a constant initializer"};
inline constexpr Error<int64_t> SpecIdReused{"spec-id-repeated", "the constant id {} is already in use"};
inline constexpr Error<Text> OnlyOneAllowed{"only-one-variable", "a shader can use only one {}"};
inline constexpr Error<int64_t> RayLocationRepeated{"ray-location-repeated",
                                                    "location {} is already in use for such data"};

// ---- HLSL only
inline constexpr Error<> DirectionOutsideParameter{"hlsl-direction-outside-parameter",
                                                   "'in' and 'out' apply only to parameters"};
inline constexpr Warning<const Name*> UniformInitializerIgnored{
    "hlsl-uniform-initializer-ignored",
    "the initializer of '{}' is ignored, as it is a uniform; is 'static' missing?"};
inline constexpr Warning<const Name*> GroupSharedInitializerIgnored{
    "hlsl-uniform-initializer-ignored",
    "the initializer of '{}' is ignored, as groupshared memory starts undefined"};
inline constexpr Error<const Type*> BadGroupShared{"hlsl-bad-group-shared",
                                                   "'{}' holds a resource and cannot be groupshared"};

inline constexpr Error<const Name*> StringWithoutValue{"hlsl-string-without-value",
                                                       "the string '{}' needs a value"};

} // namespace shale::core::diag
