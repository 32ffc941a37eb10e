// Declarations of functions.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<> VoidParameter{"void-parameter", "'void' can only be the whole of a parameter list"};
inline constexpr Error<int64_t> TooManyParameters{"too-many-parameters",
                                                  "a function can have at most {} parameters"};
inline constexpr Error<Text> StructInPrototype{"struct-in-prototype", "a struct cannot be defined as {}"};
inline constexpr Error<const Name*, const Type*> CannotReturnType{"result-type", "'{}' cannot return '{}'"};
inline constexpr Error<> BadResultType{
    "result-type", "a function cannot return 'auto', a string or an array without a size"};
inline constexpr Error<const Name*, Text> PrototypeMismatch{"prototype-mismatch",
                                                            "'{}' was declared with another {}"};
inline constexpr Error<const Name*> ConflictingDeclaration{
    "prototype-mismatch", "this declaration of '{}' disagrees with the earlier one"};
inline constexpr Error<const Name*, Text> FunctionRepeated{"function-repeated", "'{}' already has a {}"};
inline constexpr Error<const Name*> LocalPrototype{"local-prototype",
                                                   "'{}' : a function cannot be declared inside another"};
inline constexpr Error<const Name*> BuiltInRedefined{
    "built-in-function-redefined", "'{}' : ESSL does not let this built-in function be redefined"};
inline constexpr Error<const Name*> BadEntryPoint{
    "entry-point-signature", "the entry point '{}' must take no parameters and return 'void'"};
inline constexpr Error<const Name*> NeverReturns{"no-return-value", "'{}' never returns a value"};
inline constexpr Error<const Name*, Text> BadSubroutine{"bad-subroutine", "'{}' {}"};

// ---- HLSL only
inline constexpr Error<const Type*> BadParameterType{"hlsl-bad-parameter-type",
                                                     "this parameter cannot have the type '{}'"};
inline constexpr Warning<const Name*> ResultUndefined{
    "no-return-value", "'{}' never returns a value, so its result is undefined"};
inline constexpr Error<int64_t> TooManyDefaults{
    "hlsl-too-many-defaults", "default arguments need other default arguments more than {} times"};
inline constexpr Error<> DefaultArgumentMissing{"hlsl-default-argument-missing",
                                                "a parameter after one with a default needs a default too"};
inline constexpr Error<const Name*> NoSuchMemberFunction{"hlsl-no-such-member-function",
                                                         "no declaration of '{}' has these parameters"};
inline constexpr Error<> InstructionWithBody{"hlsl-instruction-with-body",
                                             "a function with vk::ext_instruction cannot have a body"};

inline constexpr Error<> RayQueryCopied{"ray-query-copied",
                                        "a RayQuery cannot be copied, so a function can return only one "
                                        "local of its own, or another call's result"};

} // namespace shale::core::diag
