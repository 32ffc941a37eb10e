// Calls and overloads.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<Text, Text, Text> BadArgument{"built-in-argument", "'{}' : {} must {}"};
inline constexpr Pedantic<Text> RayFlagsConflict{"ray-flags", "the ray flags must {}"};
inline constexpr Error<Text, Text> CallMisplaced{"built-in-call-misplaced", "'{}' can only be called {}"};
inline constexpr Error<Text, const Type*> NoSuchLookup{"texture-lookup",
                                                       "this form of '{}' does not exist for '{}'"};
inline constexpr Error<int64_t, Text, Text> BadGenericArgument{"generic-argument",
                                                               "argument {} of '{}' must be {}"};
inline constexpr Error<Text, Text> GenericArgumentCount{"generic-argument-count",
                                                        "this call of '{}' has too {} arguments"};
inline constexpr Error<const Type*> NotCallable{"not-callable", "a value of type '{}' cannot be called"};
inline constexpr Error<const Name*, Text> NoMatchingFunction{"no-overload", "no overload of '{}' takes ({})"};
inline constexpr Error<const Name*, Text> AmbiguousCall{"ambiguous-call",
                                                        "several overloads of '{}' fit ({}) equally well"};
inline constexpr Note<const Name*, Text, Text> CandidateOverload{"candidate", "candidate: {}({}){}"};
inline constexpr Note<const Name*> Candidate{"candidate", "this '{}' fits"};
inline constexpr Error<int64_t, Text> ArgumentDrops{"argument-drops-qualifier",
                                                    "argument {} would lose its {} in the function"};
inline constexpr Error<int64_t> ArgumentNotLiteral{
    "argument-not-literal", "argument {} is 'spirv_literal' and must be a constant expression"};
inline constexpr Error<int64_t> SamplerPassed{"sampler-constructor-passed",
                                              "argument {} constructs a sampler, which only a built-in "
                                              "function can take; pass its texture and sampler instead"};

// ---- HLSL only
inline constexpr Note<const Name*, Text> CandidateArgumentCount{"hlsl-candidate-argument-count",
                                                                "'{}' takes {}"};
inline constexpr Note<const Name*, const Type*, int64_t, const Type*> CandidateArgument{
    "hlsl-candidate-argument", "this '{}' takes '{}' as argument {}, not '{}'"};
inline constexpr Note<const Name*, Text> CandidateTemplate{"hlsl-candidate-template",
                                                           "this '{}' does not fit: {}"};
inline constexpr Note<const Type*, int64_t, const Type*> NearestOverload{
    "hlsl-nearest-overload", "the nearest overload takes '{}' as argument {}, not '{}'"};
inline constexpr Error<const Name*> MeshOutputsPassed{
    "hlsl-mesh-outputs-passed",
    "'{}' has mesh outputs, so it takes those of one entry point and nothing else"};
inline constexpr Error<> BadAtomicTarget{
    "hlsl-bad-atomic-target",
    "an atomic operation needs a whole scalar in groupshared memory, a buffer or a texture"};
inline constexpr Error<> CounterNotFound{"hlsl-counter-not-found",
                                         "cannot tell which counter belongs to this buffer"};
inline constexpr Error<> BadAlignment{"hlsl-bad-alignment", "an alignment must be a power of two"};

inline constexpr Warning<> BufferStatusUnset{
    "hlsl-buffer-status-unset",
    "Vulkan cannot tell whether a buffer's memory is resident, so this status is undefined"};
inline constexpr Warning<Text> ConflictingRayFlags{"conflicting-ray-flags",
                                                   "what the ray does is undefined, since its flags must {}"};

} // namespace shale::core::diag
