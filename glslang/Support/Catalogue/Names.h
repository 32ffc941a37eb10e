// Names and their lookup.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Note<Text> Advice{"advice", "{}"};
inline constexpr Note<Text> AddExtension{"add-extension",
                                         "add '#extension {} : require' after the '#version' line"};
inline constexpr Note<const Name*> DeclaredHere{"declared-here", "'{}' was declared here"};
inline constexpr Note<Text> DidYouMean{"did-you-mean", "did you mean '{}'?"};
inline constexpr Error<const Name*> UnknownType{"unknown-type", "'{}' is not a type"};
inline constexpr Error<const Name*> Redefinition{"redefinition", "'{}' : redefinition"};
inline constexpr Error<const Name*> ReservedPrefix{"reserved-prefix",
                                                   "'{}' : names that begin with 'gl_' are reserved"};
inline constexpr Warning<const Name*> ReservedUnderscores{"reserved-underscores",
                                                          "'{}' : names that contain '__' are reserved"};
inline constexpr Error<const Name*> UndeclaredIdentifier{"undeclared", "'{}' : undeclared identifier"};
inline constexpr Error<Text, const Name*> Undeclared{"undeclared", "undeclared {} '{}'"};
inline constexpr Error<const Name*> NotAValue{"not-a-variable", "'{}' is not a value"};
inline constexpr Error<const Type*, const Name*> NoSuchMember{"no-such-field",
                                                              "'{}' has no member named '{}'"};
inline constexpr Error<const Type*, const Name*> NoSuchMethod{"no-such-method", "'{}' has no method '{}'"};
inline constexpr Error<const Name*> UndeclaredFunction{"undeclared-function", "'{}' : no such function"};
inline constexpr Error<const Name*> NotFunction{"not-a-function", "'{}' is not a function"};

// ---- HLSL only
inline constexpr Error<const Name*, Text, const Name*> UnknownMember{"hlsl-unknown-member",
                                                                     "'{}' has no {} named '{}'"};
inline constexpr Error<const Type*> HasNoMembers{"hlsl-has-no-members",
                                                 "'{}' has no members to name with '::'"};
inline constexpr Error<const Name*> FunctionNotCalled{"hlsl-function-not-called",
                                                      "'{}' is a function; call it with '()'"};
inline constexpr Error<const Name*> NeedsObject{"hlsl-needs-object", "'{}' is a member and needs an object"};
inline constexpr Error<> ThisOutsideMethod{"hlsl-this-outside-method",
                                           "'this' exists only in a member function that is not static"};
inline constexpr Error<const Name*> Needs16BitTypes{
    "hlsl-needs-16-bit-types", "'{}' needs --hlsl-enable-16bit-types (in shale-dxc, -enable-16bit-types)"};
inline constexpr Error<const Name*> NeedsDx9{
    "hlsl-needs-dx9", "'{}' needs --hlsl-dx9-compatible, which joins each sampler to a texture"};
inline constexpr Note<const Name*, Text> GlslName{"hlsl-glsl-name", "GLSL's '{}' is '{}' in HLSL"};

} // namespace shale::core::diag
